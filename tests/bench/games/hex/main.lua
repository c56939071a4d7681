-- Hex on 11 by 11, written plainly. It is timed as it is, and is not to be tuned.
local tw = require("@turnwright")

local SIZE = 11
-- On a rhombus a cell touches its four sides and two of its corners.
local TOUCHING = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { 1, -1 }, { -1, 1 } }

tw.game({ order = "seats", topology = "square8", map = { width = SIZE, height = SIZE }, rounds = SIZE * SIZE })
tw.piece("stone", { glyph = "O" })

-- Whether the group of `start` joins the seat's two sides: top and bottom for seat 1, else left and right.
local function joins(game, seat, start)
	local seen, waiting = { [start] = true }, { start }
	local low, high = false, false
	while #waiting > 0 do
		local cell = table.remove(waiting)
		local along = if seat == 1 then cell.y else cell.x
		low, high = low or along == 0, high or along == SIZE - 1
		for _, d in TOUCHING do
			local near = game:shift(cell, d[1], d[2])
			if near and not seen[near] and near.piece and near.piece.owner == seat then
				seen[near] = true
				table.insert(waiting, near)
			end
		end
	end
	return low and high
end

tw.command("put", {
	target = "empty",
	apply = function(game, seat, cell)
		game:spawn("stone", seat, cell)
		if joins(game, seat, cell) then
			game:finish({ winners = { seat }, reason = "the sides are joined" })
		end
	end,
})
