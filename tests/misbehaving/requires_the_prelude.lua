local tw = require("@turnwright")

require("@turnwright/prelude") -- error: has no file
