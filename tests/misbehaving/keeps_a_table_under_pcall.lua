local tw = require("@turnwright")
local history = {}

tw.on("turn_end", function(game)
	pcall(function() history[1] = true end) -- error: cannot be changed
end)
