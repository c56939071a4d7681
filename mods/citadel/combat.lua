-- The damage formula: facing, height and cover. Add-ons can use it too: `require("@citadel/combat")`.
local tw = require("@turnwright")

local rules = tw.numbers("game")

local combat = {}

tw.event("backstabbed", { text = "{piece} is hit from behind." })
tw.event("covered", { text = "{piece} ducks behind a parapet." })

tw.status("vantage", {
	modify = {
		range = function(_, archer)
			return archer.cell and archer.cell.elevation // 2
		end,
	},
})

-- Whether a parapet stands on a side of the target's cell that is turned to the attacker.
function combat.has_cover(game, attacker, target)
	for _, cell in game:neighbours(target) do
		local is_nearer = game:distance(cell, attacker) < game:distance(target, attacker)
		if is_nearer and game:edge(cell, target) == "citadel:parapet" then
			return true
		end
	end
	return false
end

-- Whether a blow by hand can reach the target; if not, also the reason.
function combat.within_reach(_, attacker, target)
	local levels = math.abs(attacker.cell.elevation - target.cell.elevation)
	return levels <= rules.reach, "that enemy is too far above or below you"
end

-- Rolls the attacker's strength, before anything about the target counts.
function combat.strength(game, attacker)
	return attacker.attack + game:roll(-rules.variance, rules.variance)
end

-- Deals one blow or arrow, at full power unless given a percentage.
function combat.hit(game, attacker, target, power)
	local side = if game:has_status(target, "guarding") then "front" else game:side(attacker, target)
	local for_side = if side == "back" then attacker.backstab elseif side == "flank" then rules.flank else 0
	local levels = math.clamp(attacker.cell.elevation - target.cell.elevation, -rules.most_levels, rules.most_levels)
	local percent = (100 + for_side + levels * rules.per_level) * (power or 100) // 100
	if side == "back" then
		game:emit("backstabbed", { piece = target })
	end
	if combat.has_cover(game, attacker, target) then
		game:emit("covered", { piece = target })
		percent = percent * rules.cover // 100
	end
	local amount = (combat.strength(game, attacker) - target.defense) * percent // 100
	game:damage(target, math.max(1, amount), { by = attacker })
end

return combat
