-- The one damage formula.
local tw = require("@turnwright")

local rules = tw.numbers("game")

local combat = {}

-- Hits each of some fighters with `power` percent of the user's attack, less its armour.
function combat.hit(game, user, targets, power)
	for _, target in ipairs(targets) do
		local strength = user.attack * power * game:roll(100 - rules.variance, 100 + rules.variance) // 10000
		game:damage(target, math.max(1, strength - target.armour), { by = user })
	end
end

return combat
