-- Where cards and nobles lie, and how the market is kept full.
local tw = require("@turnwright")

local market = { DECKS = { "gems:deck_1", "gems:deck_2", "gems:deck_3" } }

for level in market.DECKS do
	tw.pile(`deck_{level}`, { visible = "none" })
end
tw.pile("market", { visible = "all" })
tw.pile("nobles", { visible = "all" })
tw.pile("reserve", { per_seat = true, visible = "owner" })
tw.pile("cards", { per_seat = true, visible = "all" })
tw.pile("court", { per_seat = true, visible = "all" })

-- A market card's place in its level's row, from 1. A slot stays empty once its deck has run out.
tw.variable("slot", { default = 0, shown = false })

function market.top(game, level)
	return game:pile(market.DECKS[level], nil, 1)[1]
end

-- Turns up the top card of a deck, if it has one.
function market.deal(game, level, slot, position)
	local card = market.top(game, level)
	if card then
		game:place(card, { pile = "market", position = position })
		game:set(card, "slot", slot)
	end
end

-- Moves a card, and replaces it if it was in the market.
function market.move(game, card, destination)
	local slot = card.slot
	local position = slot > 0 and table.find(game:pile("market"), card)
	game:place(card, destination)
	if position then
		game:set(card, "slot", nil)
		market.deal(game, card.level, slot, position)
	end
end

-- The cards that a seat may buy if it has the means.
function market.on_offer(game, seat)
	local cards, reserved = game:pile("market"), game:pile("reserve", seat)
	return table.move(reserved, 1, #reserved, #cards + 1, cards)
end

return market
