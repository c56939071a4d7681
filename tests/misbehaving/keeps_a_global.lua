local tw = require("@turnwright")

tw.on("turn_end", function(game)
	seen = true -- error: `seen` cannot be changed
end)
