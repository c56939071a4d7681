local tw = require("@turnwright")
local power = 2

tw.on("turn_end", function()
	power ^= 2 -- error: a hook assigns `power`
end)
