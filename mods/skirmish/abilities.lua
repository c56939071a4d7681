-- What abilities do. Their targets, ranges and numbers are in abilities.toml.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")
local combat = require("./combat")

tw.ability("attack", {
	apply = function(game, attacker, defender)
		combat.strike(game, attacker, defender)
		if game:can_target(defender, "attack", attacker) then
			combat.strike(game, defender, attacker)
		end
	end,
})

-- A blow that leaves a status.
for id, status in { bash = "stunned", venom_arrow = "poisoned" } do
	local numbers = tw.numbers(id)
	tw.ability(id, {
		apply = function(game, user, target)
			combat.strike(game, user, target, numbers.power)
			game:add_status(target, status, { by = user })
		end,
	})
end

-- A blow to everyone in an area. They differ only in their data.
for _, id in { "pierce", "whirl", "breath" } do
	local numbers = tw.numbers(id)
	tw.ability(id, {
		apply = function(game, user, _, cells)
			combat.strike_all(game, user, cells, numbers.power)
		end,
	})
end

local fireball = tw.numbers("fireball")
tw.ability("fireball", {
	apply = function(game, caster, _, cells)
		combat.strike_all(game, caster, cells, fireball.power)
		for _, cell in cells do
			if game:is(cell, "forest") then
				game:set_terrain(cell, "plain")
			end
		end
	end,
})

local shove = tw.numbers("shove")
tw.ability("shove", {
	apply = function(game, user, target)
		combat.strike(game, user, target, shove.power)
		if tactics.push(game, user, target, shove.cells) < shove.cells then
			game:damage(target, shove.collision, { by = user, cause = "collision" })
		end
	end,
})

local heal = tw.numbers("heal")
tw.ability("heal", {
	allow = function(game, _, ally)
		return ally.hp < ally.max_hp or game:has_status(ally, "poisoned"), "that ally needs no healing"
	end,
	apply = function(game, healer, ally)
		game:heal(ally, heal.health, { by = healer })
		game:remove_status(ally, "poisoned")
	end,
})

tw.ability("call_wolf", {
	allow = function(game, _, cell)
		return game:fits("wolf", cell), "a wolf cannot stand there"
	end,
	apply = function(game, druid, cell)
		local wolf = game:spawn("wolf", druid.owner, cell)
		if wolf then
			game:exhaust(wolf)
		end
	end,
})

tw.ability("grow", {
	allow = function(game, _, cell)
		return game:is(cell, "plain"), "forest grows only on a plain"
	end,
	apply = function(game, druid, cell)
		game:set_terrain(cell, "forest")
		if cell.piece and game:relation(druid, cell.piece) == "enemy" then
			game:add_status(cell.piece, "rooted", { by = druid })
		end
	end,
})
