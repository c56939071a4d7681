local tw = require("@turnwright")
tw.on("log", function(game) game:log("and again") end) -- error: set each other off

tw.on("turn_end", function(game)
	game:log("again")
end)
