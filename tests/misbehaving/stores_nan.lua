local tw = require("@turnwright")
tw.variable("kept", { on = "match" })

tw.on("turn_end", function(game)
	game:set(game, "kept", 0 / 0) -- error: found NaN
end)
