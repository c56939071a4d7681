-- How the seed sets a field out.
local test = require("@turnwright/test")

local function stones_of(game)
	local stones = {}
	for _, cell in game:cells() do
		if game:is(cell, "stone") then
			table.insert(stones, cell.id)
		end
	end
	return stones
end

for _, scenario in { "square", "hex", "grand" } do
	for seed = 1, 3 do
		test(
			`{scenario} with seed {seed} has its stones, and like armies`,
			{ like = scenario, seed = seed },
			function(game, t)
				t.equal(#stones_of(game), game.options.stones)
				t.equal({ #game:units(1), #game:units(2) }, { 7, 7 })
				for slot, unit in game:units(1) do
					local opposite = game:units(2)[slot]
					t.equal(
						{ opposite.kind, unit.cell.x < 3, opposite.cell.x >= game.width - 4 },
						{ unit.kind, true, true }
					)
				end
			end
		)
	end
end

test("stacks start on seven fixed rows of 15 by 11 hexes", { like = "grand" }, function(game, t)
	t.equal({ game.width, game.height, game.topology }, { 15, 11, "hex-even-r" })
	for seat in game.seats do
		local rows = {}
		for _, stack in game:units(seat) do
			table.insert(rows, stack.cell.y)
		end
		table.sort(rows)
		t.equal(rows, { 0, 2, 4, 5, 6, 8, 10 })
	end
end)
