-- A stack is one piece whose health is that of all its creatures, so damage comes off the total.
local tw = require("@turnwright")

-- How many creatures are left. A single creature has no count.
tw.variable("count")
-- The health of one creature of a stack.
tw.variable("health")

local stacks = {}

-- How many creatures a stack has now. Rules use this and not `count`, which
-- triggers bring up to date only once an exchange of blows is over.
function stacks.size(stack)
	return math.ceil(stack.hp / stack.health)
end

-- The health of the top creature.
function stacks.top(stack)
	return (stack.hp - 1) % stack.health + 1
end

tw.on("spawned", function(game, event)
	local stack = event.piece
	if stack.count then
		game:set(stack, "health", stack.max_hp)
		game:add(stack, "max_hp", (stack.count - 1) * stack.max_hp)
	end
end)

local function recount(game, event)
	if event.piece.count then
		game:set(event.piece, "count", stacks.size(event.piece))
	end
end

tw.on("damaged", recount)
tw.on("healed", recount)

tw.invariant("counts", function(game)
	for _, unit in game:units() do
		if unit.count and unit.count ~= stacks.size(unit) then
			return false, `{unit} counts {unit.count} with {unit.hp} health`
		end
	end
	return true
end)

return stacks
