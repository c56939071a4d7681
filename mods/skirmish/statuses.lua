-- The statuses that react to events. The rest are all data, in statuses.toml.
local tw = require("@turnwright")

local poison = tw.numbers("poisoned")
tw.status("poisoned", {
	on = {
		turn_start = function(game, bearer)
			game:damage(bearer, poison.damage, { cause = "poison" })
		end,
	},
})

local thorns = tw.numbers("thorns")
tw.status("thorns", {
	on = {
		damaged = function(game, bearer, event)
			-- Only blows are answered, or two guardians would prick each other to death.
			if event.cause == "blow" and event.by and game:distance(bearer, event.by) == 1 then
				game:damage(event.by, thorns.damage, { by = bearer, cause = "thorns" })
			end
		end,
	},
})

tw.status("short_temper", {
	on = {
		damaged = function(game, bearer, event)
			if event.by and game:relation(bearer, event.by) == "enemy" then
				game:add_status(bearer, "enraged")
			end
		end,
	},
})
