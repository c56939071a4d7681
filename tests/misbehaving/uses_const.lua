local tw = require("@turnwright")

local limit <const> = 3 -- error: no attributes
