local tw = require("@turnwright")

require("@turnwright/harness") -- error: has no file
