-- How a creature gets at each enemy, and the command that sets out: for the hunter and the search.
local tactics = require("@turnwright/tactics")
local field = require("./field")

local routes = {}

function routes.can_shoot(game, piece)
	return piece.spent == 0 and game:has_ability(piece, "shoot") and not (piece.count and field.is_engaged(game, piece))
end

-- For each enemy that a piece can get at: `{ enemy, post, steps, turns }`, where `post` is the
-- nearest cell to attack from. A shooter has all in reach, and a piece that has moved stays.
function routes.to_enemies(game, piece)
	local found = {}
	local shoots = routes.can_shoot(game, piece)
	if shoots or piece.spent > 0 or piece.points == 0 then
		for _, enemy in game:targets(piece, if shoots then "shoot" else "strike") do
			table.insert(found, { enemy = enemy, post = piece.cell, steps = game:distance(piece, enemy), turns = 1 })
		end
		return found
	end

	local steps_to = {}
	local cells, costs = game:reach(piece, game.width * game.height)
	for index, cell in ipairs(cells) do
		steps_to[cell] = costs[index]
	end
	for _, enemy in game:enemies(piece) do
		local post, steps = tactics.least(field.posts(game, piece, enemy), function(cell)
			return steps_to[cell] or math.huge
		end)
		if post then
			local turns = math.max(1, math.ceil(steps / piece.move))
			table.insert(found, { enemy = enemy, post = post, steps = steps, turns = turns })
		end
	end
	return found
end

-- The command that attacks by a route, or else goes as far along it as the piece can.
function routes.follow(game, piece, route)
	if route.post == piece.cell then
		return { if routes.can_shoot(game, piece) then "legions:shoot" else "legions:strike", piece, route.enemy }
	end
	local path = game:path(piece, route.post)
	for step = math.min(#path, piece.points), 1, -1 do
		if game:fits(piece, path[step]) then
			return { "move", piece, path[step] }
		end
	end
	return { "end" }
end

return routes
