local tw = require("@turnwright")
local function counter(n)
	return function() n += 1 end -- error: a hook assigns `n`
end
local count = counter(0)

tw.on("turn_end", function(game)
	count()
end)
