local tw = require("@turnwright")

tw.on("turn_end", function(game)
	buffer.create(8) -- error: there is no global `buffer`
end)
