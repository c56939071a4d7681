local tw = require("@turnwright")

tw.on("turn_end", function(game)
	debug.info(1, "s") -- error: there is no global `debug`
end)
