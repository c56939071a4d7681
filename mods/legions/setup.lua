-- The seed deploys the armies and places the stones.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")

-- The columns at each end that are kept free of stones.
local CAMP = 3

-- Puts a creature up to `stagger` cells in from its own end of a row, or further if its body needs it.
local function deploy(game, kind, seat, row)
	local last = if game:cell(game.width - 1, row) then game.width - 1 else game.width - 2
	for depth = game:roll(0, game.options.stagger), CAMP - 1 do
		local cell = game:cell(if seat == 1 then depth else last - depth, row)
		if cell and game:spawn(kind, seat, cell) then
			return
		end
	end
	error(`row {row} has no room for a {kind} of seat {seat}`)
end

local function deploy_army(game, seat)
	local army = game.options.army
	local rows = tactics.sample(game, game.options.rows, #army)
	if #rows < #army then
		error(`an army of {#army} does not fit on {#rows} rows`)
	end
	for slot, kind in army do
		deploy(game, kind, seat, rows[slot])
	end
end

-- With fewer stones than rows, one row stays open, so the armies can always meet.
local function place_stones(game)
	local stones = game.options.stones
	if stones < 0 or stones >= game.height then
		error(`a field of {game.height} rows takes 0 to {game.height - 1} stones, not {stones}`)
	end
	local middle = {}
	for _, cell in game:cells() do
		if cell.x >= CAMP and game:cell(cell.x + CAMP, cell.y) and not cell.piece then
			table.insert(middle, cell)
		end
	end
	for _, cell in tactics.sample(game, middle, stones) do
		game:set_terrain(cell, "stone")
	end
end

for _, id in { "square", "hex", "grand" } do
	tw.scenario(id, {
		setup = function(game)
			deploy_army(game, 1)
			deploy_army(game, 2)
			place_stones(game)
		end,
	})
end
