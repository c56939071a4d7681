local tw = require("@turnwright")

tw.on("turn_end", function(game)
	gcinfo() -- error: there is no global `gcinfo`
end)
