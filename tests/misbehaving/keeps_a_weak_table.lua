local tw = require("@turnwright")

local weak = setmetatable({}, { __mode = "v" })
tw.on("turn_end", function() return weak[1] end) -- error: weak table
