local tw = require("@turnwright")

tw.on("turn_end", function(game)
	math.max(unpack(table.create(5000, string.rep("0", 1e7)))) -- error: more than 30000000 steps
end)
