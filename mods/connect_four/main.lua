-- Discs fall down the columns of an upright board, and four in a line win.
local tw = require("@turnwright")

local WIDTH, HEIGHT = 7, 6
local LAST_ROUND = WIDTH * HEIGHT // 2

tw.game({
	description = "Get four discs in a line.",
	order = "seats",
	topology = "square8",
	map = { width = WIDTH, height = HEIGHT },
	rounds = LAST_ROUND,
})

tw.piece("disc", { glyph = "O" })

-- What a game remembers goes in a variable and never in a local, so that undo and saves see it.
-- Here each column has one for its number of discs, read as `game.column_3`.
local FILLED = {}
for x = 0, WIDTH - 1 do
	FILLED[x] = `column_{x}`
	tw.variable(FILLED[x], { on = "match", default = 0, shown = false })
end

-- A player types `drop 3`.
tw.command("drop", {
	description = "Drop a disc into a column, counted from 0.",
	target = "number",
	-- Those that still have an empty cell.
	options = "columns",
	apply = function(game, seat, x)
		-- Row 0 is the top one.
		local cell = game:cell(x, HEIGHT - 1 - game[FILLED[x]])
		game:spawn("disc", seat, cell)
		game:add(game, FILLED[x], 1)
		if game:run(cell) >= 4 then
			game:finish({ winners = { seat }, reason = "four in a line" })
		elseif seat == 2 and game.round == LAST_ROUND then
			game:finish({ winners = {}, reason = "the board is full" })
		end
	end,
})
