local tw = require("@turnwright")

tw.on("turn_end", function(game)
	for _ in game:units()[1] do end -- error: cannot iterate over a piece
end)
