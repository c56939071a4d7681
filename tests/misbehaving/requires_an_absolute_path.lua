local tw = require("@turnwright")

require("/etc/hostname") -- error: leads outside the mod
