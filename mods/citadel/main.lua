local tw = require("@turnwright")

-- What units.toml gives, besides what every piece has.
tw.stat("attack")
tw.stat("defense")
tw.stat("range", { default = 1 })
tw.stat("jump", { default = 1 })
tw.stat("backstab", { default = 50 })

require("./charge")
require("./abilities")
require("./doors")
local scenarios = require("./scenarios")
local captain = require("./captain")

tw.game({ marks = scenarios.marks, search = captain.search })
