-- What abilities do. Their targets and numbers are in abilities.toml.
local tw = require("@turnwright")
local combat = require("./combat")
local field = require("./field")

local function has_not_moved(_, piece)
	return piece.spent == 0, "that cannot be done after moving"
end

tw.ability("strike", {
	allow = function(game, attacker, defender)
		return field.touches(game, attacker, defender), "that enemy is not beside it"
	end,
	apply = function(game, attacker, defender)
		combat.hit(game, attacker, defender, "blow")
		if combat.can_retaliate(game, defender) then
			game:set(defender, "retaliated_in", game.round)
			combat.hit(game, defender, attacker, "blow")
		end
		for _ = 2, attacker.blows do
			combat.hit(game, attacker, defender, "blow")
		end
	end,
})

tw.ability("shoot", {
	usable = function(game, shooter)
		if shooter.count and field.is_engaged(game, shooter) then
			return false, "a stack cannot shoot with an enemy beside it"
		end
		return has_not_moved(game, shooter)
	end,
	apply = function(game, shooter, target)
		combat.hit(game, shooter, target, "shot")
	end,
})

-- The last round in which a stack waited.
tw.variable("waited_in", { default = 0, shown = false })

tw.ability("wait", {
	usable = function(game, stack)
		if stack.waited_in == game.round then
			return false, "a stack can wait only once a round"
		end
		return has_not_moved(game, stack)
	end,
	apply = function(game, stack)
		game:set(stack, "waited_in", game.round)
		game:delay_turn()
	end,
})

-- What defending adds. It is worked out beforehand, since a modifier cannot read its own stat.
tw.variable("guard", { default = 0, shown = false })

local defend = tw.numbers("defend")
tw.ability("defend", {
	usable = has_not_moved,
	apply = function(game, stack)
		game:set(stack, "guard", math.max(1, stack.defense * defend.percent // 100))
		game:add_status(stack, "defending")
	end,
})

tw.status("defending", {
	modify = {
		defense = function(_, stack)
			return stack.guard
		end,
	},
})
