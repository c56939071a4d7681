local tw = require("@turnwright")

tw.on("turn_end", function(game)
	local _ = string.rep("x", 1e9) -- error: MB of memory
end)
