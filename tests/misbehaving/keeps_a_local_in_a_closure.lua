local tw = require("@turnwright")
local function counter()
	local n = 0
	return function()
		n = n + 1 -- error: a hook assigns `n`
	end
end
local count = counter()

tw.on("turn_end", function(game)
	count()
end)
