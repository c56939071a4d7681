local tw = require("@turnwright")

-- What units.csv gives. A unit with no `ammo` or no `fuel` never needs any.
tw.property("price")
tw.property("weapon")
tw.property("armour")
tw.stat("min_range")
tw.stat("range")
tw.variable("ammo")
tw.variable("fuel")

-- What terrain.toml gives.
tw.property("cover", { on = "cell", default = 0 })
tw.property("income", { on = "cell", default = 0 })
tw.property("resistance", { on = "cell", default = 0 })

tw.variable("funds", { on = "seat", default = 0 })
-- How far a unit has come in capturing its cell. Players see it as a mark.
tw.variable("progress", { default = 0, shown = false })

local economy = require("./economy")
local display = require("./display")
local general = require("./general")
require("./combat")

tw.game({
	setup = function(game)
		game:set(2, "funds", game.options.second_seat_funds)
	end,
	score = economy.income,
	panels = display.panels,
	marks = display.marks,
	search = { evaluate = general.evaluate },
})
