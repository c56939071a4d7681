-- Firing, and firing back. The numbers are in damage.csv.
local tw = require("@turnwright")
local chart = require("./damage.csv")

local rules = tw.numbers("game")

local combat = {}

-- What the chart says of one unit against another.
function combat.power(attacker, defender)
	return chart[attacker.weapon][defender.armour]
end

local function shoot(game, attacker, defender)
	local cover = if defender.armour == "air" then 0 else defender.cell.cover
	local damage = combat.power(attacker, defender) * attacker.hp * (100 - cover) // (attacker.max_hp * 100)
	if attacker.ammo then
		game:add(attacker, "ammo", -1)
	end
	game:damage(defender, math.max(1, damage + game:roll(0, rules.luck)), { by = attacker })
end

tw.ability("fire", {
	usable = function(_, unit)
		if unit.min_range > 1 and unit.spent > 0 then
			return false, "Artillery cannot move and fire in one turn"
		end
		return unit.ammo ~= 0, "This unit is out of ammo"
	end,
	allow = function(_, unit, target)
		return combat.power(unit, target) > 0, "This weapon cannot hit that target"
	end,
	apply = function(game, unit, target)
		shoot(game, unit, target)
		local is_armed = target.alive and target.ammo ~= 0 and combat.power(target, unit) > 0
		if is_armed and target.min_range == 1 and game:distance(unit, target) == 1 then
			shoot(game, target, unit)
		end
	end,
})

-- An ambush: a unit that runs into a hidden enemy loses the rest of its turn.
tw.on("stopped", function(game, event)
	game:exhaust(event.piece)
end)

return combat
