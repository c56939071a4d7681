local tw = require("@turnwright")

tw.on("turn_end", function(game)
	coroutine.create(print) -- error: there is no global `coroutine`
end)
