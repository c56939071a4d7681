local tw = require("@turnwright")

tw.on("turn_end", function(game)
	game:units()[1].hp = 99 -- error: `game:units()[1].hp` cannot be changed
end)
