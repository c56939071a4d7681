-- What the heroes' abilities do. Their targets, ranges and numbers are in abilities.toml.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")
local combat = require("./combat")

local shove = tw.numbers("shove")
local bolt = tw.numbers("bolt")
local mend = tw.numbers("mend")

tw.event("fell", { text = "{piece} falls {levels} levels." })

tw.ability("strike", { allow = combat.within_reach, apply = combat.hit })
tw.ability("shoot", { apply = combat.hit })

tw.ability("shove", {
	allow = combat.within_reach,
	apply = function(game, user, target)
		combat.hit(game, user, target, shove.power)
		-- One cell at a time, so that two steps down a stair are no fall.
		for _ = 1, shove.cells do
			local height = target.cell.elevation
			tactics.push(game, user, target, 1)
			local levels = height - target.cell.elevation
			if levels > shove.safe_fall then
				game:emit("fell", { piece = target, levels = levels })
				game:damage(target, levels * shove.per_level, { by = user })
			end
		end
	end,
})

tw.ability("guard", {
	apply = function(game, user)
		game:add_status(user, "guarding")
	end,
})

tw.ability("bolt", {
	apply = function(game, user, target, cells)
		local amount = combat.strength(game, user)
		for _, hero in game:pieces_at(cells) do
			-- A wall or a shut door keeps the splash out.
			if game:in_sight(target, hero) then
				local share = if hero == target then 100 else bolt.splash
				game:damage(hero, amount * share // 100, { by = user })
			end
		end
	end,
})

tw.ability("hasten", {
	allow = function(game, _, ally)
		return not game:has_status(ally, "hastened"), "that ally is already hastened"
	end,
	apply = function(game, user, ally)
		game:add_status(ally, "hastened", { by = user })
	end,
})

tw.ability("mend", {
	allow = function(_, _, ally)
		return ally.wounds > 0, "that ally is not hurt"
	end,
	apply = function(game, user, ally)
		game:heal(ally, mend.health, { by = user })
	end,
})
