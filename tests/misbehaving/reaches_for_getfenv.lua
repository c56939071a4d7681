local tw = require("@turnwright")

tw.on("turn_end", function(game)
	getfenv(1) -- error: there is no global `getfenv`
end)
