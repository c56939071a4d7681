-- A door is an edge that is swapped between two kinds: `door` when it is shut, and `doorway` when it is open.
local tw = require("@turnwright")

-- Declares an ability that turns an edge of one kind, beside its user, into another kind.
local function swing(ability, before, after, refusal)
	tw.ability(ability, {
		allow = function(game, user, cell)
			return game:edge(user, cell) == before, refusal
		end,
		apply = function(game, user, cell)
			game:set_edge(user, cell, after)
		end,
	})
end

swing("open", "citadel:door", "citadel:doorway", "there is no shut door on that side")
swing("close", "citadel:doorway", "citadel:door", "there is no open door on that side")

-- Each door twice, once from each side, as `{ from, to }`. It spares the AI a search of the board in every turn.
tw.variable("doors", { on = "match", shown = false })

tw.on("start", function(game)
	local doors = {}
	for _, from in game:cells() do
		for _, to in game:neighbours(from) do
			local edge = game:edge(from, to)
			if edge == "citadel:door" or edge == "citadel:doorway" then
				table.insert(doors, { from = from, to = to })
			end
		end
	end
	game:set(game, "doors", doors)
end)
