local tw = require("@turnwright")
tw.on("before_damage", function(game, event) game:damage(event.piece, 1) end) -- error: too deeply

tw.on("turn_end", function(game)
	game:damage(game:units()[1], 1)
end)
