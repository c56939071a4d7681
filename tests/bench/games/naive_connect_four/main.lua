local tw = require("@turnwright")

tw.game({ order = "seats", map = { width = 7, height = 6 }, rounds = 21 })
tw.piece("disc")

local function count(game, x, y, dx, dy, seat)
	local n = 0
	while true do
		x, y = x + dx, y + dy
		local cell = game:cell(x, y)
		if not (cell and cell.piece and cell.piece.owner == seat) then
			return n
		end
		n += 1
	end
end

local DIRECTIONS = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } }

tw.command("drop", {
	target = "number",
	options = function(game)
		local open = {}
		for x = 0, 6 do
			if not game:cell(x, 0).piece then
				table.insert(open, x)
			end
		end
		return open
	end,
	apply = function(game, seat, x)
		local y = 5
		while game:cell(x, y).piece do
			y -= 1
		end
		game:spawn("disc", seat, game:cell(x, y))
		for _, d in DIRECTIONS do
			if 1 + count(game, x, y, d[1], d[2], seat) + count(game, x, y, -d[1], -d[2], seat) >= 4 then
				game:finish({ winners = { seat } })
			end
		end
	end,
})
