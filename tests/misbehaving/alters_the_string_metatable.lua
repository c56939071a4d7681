local tw = require("@turnwright")

getmetatable("").__index = {} -- error: cannot be changed
