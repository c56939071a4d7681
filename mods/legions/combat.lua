-- The damage formula. Add-ons can use it too: `require("@legions/combat")`.
local tw = require("@turnwright")
local stacks = require("./stacks")

local rules = tw.numbers("game")

local combat = {}

-- What attack against defense makes of a base damage. It counts in thousandths and rounds once,
-- because floats would make 100 × 1.15 into 114.
function combat.damage(attacker, defender, base, is_halved)
	local lead = attacker.attack - defender.defense
	local change = lead * (if lead > 0 then rules.bonus else rules.penalty)
	if attacker.count then
		change = math.clamp(change, -rules.greatest_penalty, rules.greatest_bonus)
	end
	return math.max(1, base * (1000 + change) // (if is_halved then 2000 else 1000))
end

-- Whether a "blow" or a "shot" does half damage.
function combat.is_halved(game, attacker, defender, cause)
	if not attacker.count then
		return false
	elseif cause == "shot" then
		return game:distance(attacker, defender) > rules.full_range
	end
	return game:has_ability(attacker, "shoot")
end

-- The average damage of a "blow" or a "shot".
function combat.expected(game, attacker, defender, cause)
	local base = attacker.damage
	if attacker.count then
		base = stacks.size(attacker) * (attacker.damage_min + attacker.damage_max) / 2
	end
	return combat.damage(attacker, defender, base, combat.is_halved(game, attacker, defender, cause))
end

-- Deals a "blow" or a "shot", if both are still alive.
function combat.hit(game, attacker, defender, cause)
	if not (attacker.alive and defender.alive) then
		return
	end
	local base = attacker.damage
	if attacker.count then
		base = stacks.size(attacker) * game:roll(attacker.damage_min, attacker.damage_max)
	end
	local amount = combat.damage(attacker, defender, base, combat.is_halved(game, attacker, defender, cause))
	game:damage(defender, amount, { by = attacker, cause = cause })
end

-- The last round in which a stack struck back.
tw.variable("retaliated_in", { default = 0, shown = false })

function combat.can_retaliate(game, piece)
	return piece.alive and piece.count ~= nil and piece.retaliated_in < game.round
end

return combat
