local tw = require("@turnwright")
tw.effect("again", function(game) game:after("again") end) -- error: more than

tw.on("turn_end", function(game)
	game:after("again")
end)
