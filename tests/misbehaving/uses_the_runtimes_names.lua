local tw = require("@turnwright")

local __tw_guard = function() end -- error: are the runtime's
