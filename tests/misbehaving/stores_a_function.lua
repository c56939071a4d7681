local tw = require("@turnwright")
tw.variable("kept", { on = "match" })

tw.on("turn_end", function(game)
	game:set(game, "kept", { print }) -- error: a function cannot be stored
end)
