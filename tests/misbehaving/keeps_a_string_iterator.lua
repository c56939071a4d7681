local tw = require("@turnwright")

local words = string.gmatch("a b c", "%a")
tw.on("turn_end", function() words() end) -- error: `string.gmatch` iterator
