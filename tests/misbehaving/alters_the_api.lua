local tw = require("@turnwright")

tw.ability = nil -- error: cannot be changed
