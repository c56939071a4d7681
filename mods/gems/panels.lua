-- What is shown of the table. `viewer` is nil for a referee, who sees everything.
local market = require("./market")
local tokens = require("./tokens")

local function card_row(card)
	local price = tokens.in_words(card, tokens.COLOURS)
	return string.format("%-4s %-5s %d points, costs %s", card.id, card.bonus, card.prestige, price)
end

local function nobles_panel(game)
	local rows = {}
	for index, noble in game:pile("nobles") do
		local needs = tokens.in_words(noble, tokens.COLOURS)
		rows[index] = string.format("%-4s %s, %d points, needs cards: %s", noble.id, noble.name, noble.prestige, needs)
	end
	return { title = "Nobles", rows = rows }
end

local function level_panel(game, level)
	local rows = {}
	for _, card in game:pile("market") do
		if card.level == level then
			table.insert(rows, card_row(card))
		end
	end
	return { title = `Level {level} ({game:pile_size(market.DECKS[level])} in the deck)`, rows = rows }
end

local function seat_panel(game, seat, viewer)
	local player, bonuses = game.seats[seat], {}
	for colour, variable in tokens.BONUS do
		bonuses[colour] = player[variable]
	end
	local rows = {
		`Tokens ({tokens.held(player)}): {tokens.in_words(player, tokens.ALL)}`,
		`Cards: {tokens.in_words(bonuses, tokens.COLOURS)}`,
	}
	for _, noble in game:pile("court", seat) do
		table.insert(rows, `Visited by {noble.name}`)
	end
	for _, card in game:pile("reserve", seat) do
		local is_seen = viewer == nil or game:sees(viewer, card)
		table.insert(rows, `Reserved: {if is_seen then card_row(card) else `a card of level {card.level}`}`)
	end
	return { title = `Seat {seat}: {player.score} points`, rows = rows }
end

return function(game, viewer)
	local panels = { nobles_panel(game) }
	for level = #market.DECKS, 1, -1 do
		table.insert(panels, level_panel(game, level))
	end
	table.insert(panels, { title = "Bank", rows = { tokens.in_words(game, tokens.ALL) } })
	for seat in game.seats do
		table.insert(panels, seat_panel(game, seat, viewer))
	end
	return panels
end
