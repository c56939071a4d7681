local tw = require("@turnwright")

tw.on("turn_end", function(game)
	next({ [print] = 1 }) -- error: no order that is the same
end)
