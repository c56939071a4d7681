-- Who is beside whom. Add-ons can use it too: `require("@legions/field")`.
local field = {}

-- Whether two pieces are near enough to strike each other.
function field.touches(game, a, b)
	if game.topology == "square4" then
		return math.abs(a.cell.x - b.cell.x) <= 1 and math.abs(a.cell.y - b.cell.y) <= 1
	end
	return game:distance(a, b) == 1
end

function field.is_engaged(game, piece)
	return #game:targets(piece, "strike") > 0
end

local function around(game, cell)
	if game.topology ~= "square4" then
		return game:neighbours(cell)
	end
	local cells = {}
	for _, near in game:within(cell, 1, 2) do
		if math.abs(near.x - cell.x) <= 1 and math.abs(near.y - cell.y) <= 1 then
			table.insert(cells, near)
		end
	end
	return cells
end

-- The cells on which a piece would touch an enemy, free or not. A long one can touch with its tail.
function field.posts(game, piece, enemy)
	local posts, body = {}, game:cells_of(piece)
	for _, held in game:cells_of(enemy) do
		for _, cell in around(game, held) do
			for _, part in body do
				local post = game:shift(cell, piece.cell.x - part.x, 0)
				if post then
					table.insert(posts, post)
				end
			end
		end
	end
	return posts
end

return field
