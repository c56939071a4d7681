local tw = require("@turnwright")

tw.on("turn_end", function(game)
	string.rep("a", 5e7):split(string.rep("a", 2e7) .. "b") -- error: more than 30000000 steps
end)
