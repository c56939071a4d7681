local tw = require("@turnwright")

-- What units.toml gives, besides what every piece has.
tw.stat("attack")
tw.stat("defense")
tw.stat("range", { default = 1 })
tw.stat("jump", { default = 1 })
tw.stat("backstab", { default = 50 })

require("./abilities")
require("./doors")
local charge = require("./charge")
local scenarios = require("./scenarios")
local captain = require("./captain")

tw.game({ setup = charge.head_start, marks = scenarios.marks, search = captain.search })
