-- Fills the bank, builds the decks, and deals the market and the nobles.
local tw = require("@turnwright")
local market = require("./market")
local tokens = require("./tokens")

local rules = tw.numbers("game")

-- Takes the kinds that an option names out of `kinds`, and returns them in its order.
local function named_by(game, option, prefix, kinds)
	local named = {}
	for _, entry in game.options[option] do
		local kind = if type(entry) == "number" then `gems:{prefix}_{entry}` else entry
		local index = table.find(kinds, kind) or table.find(kinds, `gems:{kind}`)
		if not index then
			error(`the option {option} names {entry}, which is not of that pile or is named twice`, 0)
		end
		table.insert(named, table.remove(kinds, index))
	end
	return named
end

local function build_deck(game, level, kinds)
	local deck, cards = market.DECKS[level], {}
	-- Cards are made in the table's order, so that an id says nothing of a card's place in the deck.
	for _, kind in ipairs(kinds) do
		cards[kind] = game:spawn(kind, nil, deck)
	end
	game:shuffle(deck)
	for position, kind in named_by(game, `deck_{level}`, "card", kinds) do
		game:place(cards[kind], { pile = deck, position = position })
	end
end

local function invite_nobles(game)
	local waiting = {}
	for _, kind in game:kinds("piece") do
		if game:definition(kind).noble then
			table.insert(waiting, kind)
		end
	end
	local named = named_by(game, "nobles", "noble", waiting)
	for index = 1, #game.seats + 1 do
		game:spawn(named[index] or table.remove(waiting, game:roll(1, #waiting)), nil, "nobles")
	end
end

return function(game)
	for _, token in tokens.ALL do
		game:set(game, token, tokens.supply(game, token))
	end
	local by_level = { {}, {}, {} }
	for _, kind in game:kinds("card") do
		local level = game:definition(kind).level
		table.insert(by_level[level] or error(`{kind} has level {level}, and the levels are 1 to 3`, 0), kind)
	end
	for level, kinds in by_level do
		build_deck(game, level, kinds)
		for slot = 1, rules.slots do
			market.deal(game, level, slot)
		end
	end
	invite_nobles(game)
end
