-- The camps between chapters. Their wares are in scenarios.toml.
local tw = require("@turnwright")
local equipment = require("@turnwright/equipment")
local shop = require("@turnwright/shop")
local company = require("./company")
local items = require("./items.toml")
local story = require("./story")

-- Heals a member, and ends the statuses that would have worn off.
local function rest(game, unit)
	game:set(unit, "wounds", 0)
	for _, status in game:statuses(unit) do
		if game:status(unit, status).turns then
			game:remove_status(unit, status)
		end
	end
end

local function trade(game)
	local wares = {}
	for place, ware in game.options.wares do
		wares[place] = table.clone(ware)
		wares[place].description = ware.description or items[ware.kind] and items[ware.kind].description
	end
	shop.visit(game, 1, {
		purse = "silver",
		wares = wares,
		speaker = "Trader",
		art = "trader",
		prompt = "I have everything but salt. What do you need?",
	})
end

local function choose_road(game)
	return game:choose(1, {
		{
			value = "tollhouse",
			text = "We take the road, with our banner up. Let him see us coming.",
			description = "Everybody can go, against the whole guard.",
		},
		{
			value = "water_gate",
			text = "Lend us your boat. We will be at his wall before dawn.",
			description = "Only four can go, against part of the guard.",
		},
	}, {
		speaker = "Miller",
		art = "fork",
		prompt = "The road forks here. He watches the high road, but not the river. Which way will you go?",
	})
end

local function panels(game)
	local spares = {}
	for index, item in equipment.spares(game, 1) do
		spares[index] = { shape = "token", piece = item, art = item.kind, text = item.name }
	end
	local rows = { { { shape = "tile", art = "camp", text = "The camp" } }, if #spares > 0 then spares else nil }
	return { { title = "The camp", place = "table", rows = rows }, company.panel(game) }
end

-- `next_chapter(game)` returns the scenario that follows.
local function declare_camp(id, next_chapter)
	tw.scenario(id, {
		panels = panels,
		setup = function(game)
			local members = company.unpack(game)
			for _, unit in members do
				rest(game, unit)
			end
			story.tell(game, `{id}_opens`)
			trade(game)
			equipment.outfit(game, 1, members)
			local chapter, carry = next_chapter(game), company.baggage(game)
			carry.has_camped = true
			game:finish({ next = chapter, carry = carry })
		end,
	})
end

declare_camp("riverbank", function()
	return "mill"
end)
declare_camp("crossroads", choose_road)
