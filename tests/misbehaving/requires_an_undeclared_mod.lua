local tw = require("@turnwright")

require("@gems/main") -- error: which it does not depend on
