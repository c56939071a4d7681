-- A side that fights by itself uses its skills as they come ready, at whatever they can reach.
local tw = require("@turnwright")

tw.variable("auto", { on = "seat", default = false, shown = false })

local function act(game, fighter)
	local abilities = game:abilities(fighter)
	-- The plain strike comes first in the list, so it is tried last.
	for index = #abilities, 1, -1 do
		local targets = game:targets(fighter, abilities[index])
		local target = if #targets > 1 then targets[game:roll(1, #targets)] else targets[1]
		if game:use(fighter, abilities[index], target) then
			break
		end
	end
	game:end_turn()
end

tw.command("auto", {
	description = "Let your side fight by itself for the rest of the battle.",
	apply = function(game, seat)
		game:set(seat, "auto", true)
		act(game, game.piece)
	end,
})

tw.on("turn_start", function(game, event)
	if game.options.auto or game.seats[event.seat].auto then
		act(game, event.piece)
	end
end)
