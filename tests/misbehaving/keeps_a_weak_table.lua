local tw = require("@turnwright")

local weak = setmetatable({}, { __mode = "v" }) -- error: weak table
tw.on("turn_end", function() return weak[1] end)
