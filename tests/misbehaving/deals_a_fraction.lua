local tw = require("@turnwright")

tw.on("turn_end", function(game)
	game:damage(game:units()[1], 7 / 2) -- error: expected a whole number, found 3.5
end)
