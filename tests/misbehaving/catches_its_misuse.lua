local tw = require("@turnwright")

tw.on("turn_end", function(game)
	pcall(game.damage, game, game:units()[1], 0.5) -- error: expected a whole number
end)
