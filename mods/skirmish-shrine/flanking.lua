-- An attack is stronger when an ally of the attacker stands straight behind the defender.
local tw = require("@turnwright")

tw.status("flanking", {
	description = "Has 4 more attack for this blow.",
	modify = { attack = 4 },
})

local function is_flanked(game, attacker, defender)
	local behind = game:distance(attacker, defender) == 1 and game:ray(attacker, defender, 2)[2]
	return behind and behind.piece and game:relation(attacker, behind.piece) == "ally"
end

tw.patch("skirmish:attack", {
	apply = {
		wrap = function(previous, game, attacker, defender)
			if is_flanked(game, attacker, defender) then
				game:add_status(attacker, "flanking")
			end
			previous(game, attacker, defender)
			game:remove_status(attacker, "flanking")
		end,
	},
})
