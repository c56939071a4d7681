local tw = require("@turnwright")
tw.variable("ended", { on = "match" })
tw.victory("luck", function(game) return game.ended and game:roll(1, 6) end) -- error: only answers a question

tw.on("turn_end", function(game)
	game:set(game, "ended", true)
end)
