local tw = require("@turnwright")
local history = {}

tw.on("turn_end", function(game)
	rawset(history, 1, true) -- error: cannot be changed
end)
