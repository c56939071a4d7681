local tw = require("@turnwright")

local mask = 1 << 3 -- error: bit32.lshift
