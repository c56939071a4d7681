local tw = require("@turnwright")
tw.variable("kept", { on = "match" })

tw.on("turn_end", function(game)
	game:set(game, "kept", { 1, nil, 3 }) -- error: hole at position 2
end)
