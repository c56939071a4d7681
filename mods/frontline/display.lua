-- What players see beside the board and on it.
local economy = require("./economy")
local supply = require("./supply")

local function panels(game)
	local list, cards = {}, {}
	for seat, state in game.seats do
		local title = `Funds {state.funds}, income {economy.income(game, seat)}`
		table.insert(list, { title = title, seat = seat, rows = {} })
	end
	for index, word in economy.catalogue(game) do
		local kind = game:definition(word)
		local price = { shape = "chip", art = "funds", count = kind.price }
		cards[index] = { word = word, art = kind.id, text = kind.name, chips = { price }, verbs = { "build" } }
	end
	table.insert(list, { title = "Build", rows = { "Choose a unit and an empty factory of yours.", cards } })
	return list
end

local function marks(game)
	local list = {}
	for _, unit in game:units() do
		if unit.progress > 0 then
			table.insert(list, { cell = unit.cell, art = "capture", text = `{unit.progress}/{unit.cell.resistance}` })
		end
		for _, store in { "ammo", "fuel" } do
			if supply.is_low(unit, store) then
				table.insert(list, { piece = unit, art = store, text = unit[store] })
			end
		end
	end
	return list
end

return { panels = panels, marks = marks }
