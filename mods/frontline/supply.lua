-- Fuel, and refilling it and ammo.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")

local rules = tw.numbers("game")

local supply = {}

-- Whether a unit has little left of a store, which is "ammo" or "fuel".
function supply.is_low(unit, store)
	return unit[store] ~= nil and unit[store] <= rules.low[store]
end

function supply.refill(game, unit)
	local full = game:definition(unit.kind)
	game:set(unit, "ammo", full.ammo)
	game:set(unit, "fuel", full.fuel)
	game:remove_status(unit, "stranded")
end

-- The units beside a truck that it could refill.
local function customers(game, truck)
	return tactics.filter(game:pieces_at(game:neighbours(truck)), function(unit)
		local full = game:definition(unit.kind)
		return unit.owner == truck.owner and (unit.ammo ~= full.ammo or unit.fuel ~= full.fuel)
	end)
end

-- A move of any length burns 1 fuel, and gives up a capture.
tw.on("moved", function(game, event)
	local unit = event.piece
	game:set(unit, "progress", 0)
	if unit.fuel then
		game:add(unit, "fuel", -1)
		if unit.fuel == 0 then
			game:add_status(unit, "stranded")
		end
	end
end)

tw.ability("supply", {
	usable = function(game, truck)
		return #customers(game, truck) > 0, "No unit beside this truck needs supplies"
	end,
	apply = function(game, truck)
		for _, unit in customers(game, truck) do
			supply.refill(game, unit)
		end
	end,
})

return supply
