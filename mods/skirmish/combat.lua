-- The damage formula. Add-ons can use it too: `require("@skirmish/combat")`.
local tw = require("@turnwright")

local rules = tw.numbers("game")

local combat = {}

-- Rolls the damage of one blow at `power` percent of the attacker's attack.
function combat.roll(game, attacker, defender, power)
	local attack = attacker.attack * power // 100
	local strength = attack * (100 + game:roll(-rules.variance, rules.variance)) // 100
	local advantage = if rules.beats[attacker.weapon] == defender.weapon then rules.advantage else 100
	return math.max(1, (strength - defender.defense) * advantage * defender.cell.damage_taken // 10000)
end

-- Deals one blow, at full power unless told otherwise.
function combat.strike(game, attacker, defender, power)
	if attacker.alive and defender.alive then
		game:damage(defender, combat.roll(game, attacker, defender, power or 100), { by = attacker, cause = "blow" })
	end
end

-- Deals a blow to each unit on some cells, friend or foe.
function combat.strike_all(game, attacker, cells, power)
	for _, piece in game:pieces_at(cells) do
		if piece.category == "unit" then
			combat.strike(game, attacker, piece, power)
		end
	end
end

return combat
