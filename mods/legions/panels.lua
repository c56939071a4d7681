-- What is shown beside the board: the size of each stack.
local combat = require("./combat")
local stacks = require("./stacks")

local function describe(game, stack)
	local row = `{stack.count} × {stack}, top {stacks.top(stack)}/{stack.health}`
	if stack.waited_in == game.round then
		row ..= ", has waited"
	end
	return if combat.can_retaliate(game, stack) then row else `{row}, has retaliated`
end

return function(game)
	local panels = {}
	for seat in game.seats do
		local rows = {}
		for _, unit in game:units(seat) do
			if unit.count then
				table.insert(rows, describe(game, unit))
			end
		end
		if #rows > 0 then
			table.insert(panels, { title = `Stacks of seat {seat}`, rows = rows })
		end
	end
	return panels
end
