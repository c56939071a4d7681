-- What is shown of the table. `viewer` is nil for a referee, who sees everything.
local market = require("./market")
local tokens = require("./tokens")

local PAINT = {
	white = "#d9dee6",
	blue = "#2f74d0",
	green = "#1f9e6b",
	red = "#d1453b",
	black = "#514a5c",
	gold = "#e0ae3a",
}
local DECK_PAINT = { "#2f6b55", "#9a7430", "#3b4f94" }

-- So many of one colour, as a chip or a token.
local function gems(shape, colour, count)
	return { shape = shape, art = colour, text = colour, colour = PAINT[colour], count = count }
end

local function price(piece)
	local chips = {}
	for index, colour in tokens.present(piece, tokens.COLOURS) do
		chips[index] = gems("chip", colour, piece[colour])
	end
	return chips
end

local function face(card, verbs)
	return {
		piece = card,
		art = `level_{card.level}`,
		icon = card.bonus,
		colour = PAINT[card.bonus],
		badge = card.prestige,
		chips = price(card),
		verbs = verbs,
	}
end

local function back(level)
	return { back = true, art = `level_{level}`, text = `Level {level}`, colour = DECK_PAINT[level] }
end

local function portrait(noble)
	local art = noble.kind
	return { shape = "tile", piece = noble, art = art, text = noble.name, badge = noble.prestige, chips = price(noble) }
end

local function portraits(nobles)
	local row = {}
	for index, noble in nobles do
		row[index] = portrait(noble)
	end
	return row
end

-- A click on one of these tokens adds its colour to one of `verbs`.
local function stacks(holder, verbs)
	local row = {}
	for index, colour in tokens.ALL do
		row[index] = gems("token", colour, holder[colour])
		row[index].word, row[index].verbs = verbs and colour, verbs
	end
	return row
end

-- A deck, then its four slots.
local function level_row(game, level)
	local deck, size = back(level), game:pile_size(market.DECKS[level])
	deck.count, deck.word, deck.verbs = size, level, { "reserve_top" }
	local row = { if size > 0 then deck else {}, {}, {}, {}, {} }
	for _, card in game:pile("market") do
		if card.level == level then
			row[card.slot + 1] = face(card, { "buy", "reserve" })
		end
	end
	return row
end

local function seat_panel(game, seat, viewer)
	local player, is_own = game.seats[seat], seat == viewer
	local bonuses, held = {}, portraits(game:pile("court", seat))
	for index, colour in tokens.COLOURS do
		bonuses[index] = gems("chip", colour, player[tokens.BONUS[colour]])
		bonuses[index].text = `{colour} cards`
	end
	for _, card in game:pile("reserve", seat) do
		local is_seen = viewer == nil or game:sees(viewer, card)
		table.insert(held, if is_own then face(card, { "buy" }) elseif is_seen then face(card) else back(card.level))
	end
	local purse = stacks(player, if is_own then { "return", "gold" } else nil)
	local title = `Seat {seat}: {player.score} {if player.score == 1 then "point" else "points"}`
	return { title = title, seat = seat, rows = { purse, bonuses, if #held > 0 then held else nil } }
end

return function(game, viewer)
	local levels = {}
	for level = #market.DECKS, 1, -1 do
		table.insert(levels, level_row(game, level))
	end
	local panels = {
		{ title = "Nobles", place = "table", rows = { portraits(game:pile("nobles")) } },
		{ title = "Market", place = "table", rows = levels },
		{ title = "Bank", place = "table", rows = { stacks(game, { "take" }) } },
	}
	-- The viewer's own comes first, where a small screen shows it.
	for seat in game.seats do
		table.insert(panels, if seat == viewer then 4 else #panels + 1, seat_panel(game, seat, viewer))
	end
	return panels
end
