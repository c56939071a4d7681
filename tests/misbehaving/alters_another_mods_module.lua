local tw = require("@turnwright")

require("@skirmish/combat").roll = function() return 99 end -- error: cannot be changed
