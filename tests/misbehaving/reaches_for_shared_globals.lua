local tw = require("@turnwright")

tw.on("turn_end", function(game)
	_G.shared = 1 -- error: there is no global `_G`
end)
