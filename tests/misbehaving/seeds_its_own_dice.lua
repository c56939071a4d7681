local tw = require("@turnwright")

tw.on("turn_end", function(game)
	math.randomseed(4) -- error: seeded already
end)
