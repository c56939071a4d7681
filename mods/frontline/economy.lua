-- Properties: capturing them, what they pay, and building at factories.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")
local supply = require("./supply")

local rules = tw.numbers("game")

local economy = {}

function economy.income(game, seat)
	local sum = 0
	for _, cell in game:owned(seat) do
		sum += cell.income
	end
	return sum
end

function economy.factories(game, seat)
	return tactics.filter(game:owned(seat), function(cell)
		return game:is(cell, "factory")
	end)
end

-- The kinds that are for sale, as players type them: this mod's own need no prefix.
function economy.catalogue(game)
	local words = {}
	for index, kind in game:kinds("unit") do
		words[index] = string.gsub(kind, "^frontline:", "")
	end
	return words
end

tw.on("turn_start", function(game, event)
	game:add(event.seat, "funds", economy.income(game, event.seat))
	for _, unit in game:units(event.seat) do
		if unit.cell.owner == event.seat then
			game:heal(unit, rules.repair)
			supply.refill(game, unit)
		end
	end
end)

tw.event("captured", { text = "{piece} captures {cell}." })

tw.ability("capture", {
	usable = function(_, unit)
		if unit.cell.income == 0 then
			return false, "There is nothing to capture here"
		end
		return unit.cell.owner ~= unit.owner, "This is yours already"
	end,
	apply = function(game, unit)
		game:add(unit, "progress", unit.hp)
		if unit.progress >= unit.cell.resistance then
			game:set(unit, "progress", 0)
			game:set(unit.cell, "owner", unit.owner)
			game:emit("captured", { piece = unit, cell = unit.cell })
			if game:is(unit.cell, "headquarters") then
				game:finish({ winners = { unit.owner }, reason = "the headquarters is taken" })
			end
		end
	end,
})

local function can_afford(game, seat, _, kind)
	local missing = game:definition(kind).price - game.seats[seat].funds
	return missing <= 0, `You need {missing} more funds`
end

tw.command("build", {
	target = "cell",
	options = economy.factories,
	allow = function(_, _, factory)
		return factory.piece == nil, "A unit is standing on that factory"
	end,
	args = { { type = "word", options = economy.catalogue, allow = can_afford } },
	apply = function(game, seat, factory, kind)
		local unit = game:spawn(kind, seat, factory)
		game:add(seat, "funds", -unit.price)
		game:exhaust(unit)
	end,
})

return economy
