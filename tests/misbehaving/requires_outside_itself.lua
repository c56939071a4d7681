local tw = require("@turnwright")

require("../skirmish/combat") -- error: leads outside the mod
