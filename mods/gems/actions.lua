-- What a seat can do with its turn. The types of the arguments are in commands.toml.
local tw = require("@turnwright")
local market = require("./market")
local reasons = require("./reasons")
local tokens = require("./tokens")

local rules = tw.numbers("game")
local COLOURS = tokens.COLOURS

-- Taking ------------------------------------------------------------------------------------------

-- Every way to choose `count` of some colours, from the one at `first` on, as "white+red".
local function combinations(colours, count, first)
	if count == 1 then
		return table.move(colours, first, #colours, 1, {})
	end
	local words = {}
	for index = first, #colours do
		for _, rest in combinations(colours, count - 1, index + 1) do
			table.insert(words, `{colours[index]}+{rest}`)
		end
	end
	return words
end

-- The takes of different colours, worked out once for each set of colours that the bank can have
-- left. A set has a bit for each colour.
local MIXED = {}
for set = 0, 31 do
	local left = {}
	for index, colour in COLOURS do
		if bit32.btest(set, bit32.lshift(1, index - 1)) then
			table.insert(left, colour)
		end
	end
	MIXED[set] = combinations(left, math.clamp(#left, 1, 3), 1)
end

local PAIRS = {}
for index, colour in COLOURS do
	PAIRS[index] = `{colour}+{colour}`
end

-- The tokens of each take, so that no turn has to pick its word apart.
local TAKEN = {}
for _, takes in { PAIRS, table.unpack(MIXED) } do
	for _, take in takes do
		TAKEN[take] = string.split(take, "+")
	end
end

tw.command("take", {
	options = function(game)
		local set = 0
		for index, colour in ipairs(COLOURS) do
			set += if game[colour] > 0 then bit32.lshift(1, index - 1) else 0
		end
		local takes = table.clone(MIXED[set])
		for index, colour in ipairs(COLOURS) do
			if game[colour] >= rules.pair_from then
				table.insert(takes, PAIRS[index])
			end
		end
		return takes
	end,
	why_not = reasons.not_to_take,
	apply = function(game, seat, take)
		for _, colour in ipairs(TAKEN[take]) do
			tokens.give(game, seat, colour, 1)
		end
	end,
})

-- Buying ------------------------------------------------------------------------------------------

tw.event("paid", { text = "Seat {seat} pays {price}." })

local function complete_purchase(game, seat, card, payment)
	for _, token in ipairs(tokens.present(payment, tokens.ALL)) do
		tokens.give(game, seat, token, -payment[token])
	end
	game:emit("paid", { seat = seat, price = tokens.in_words(payment, tokens.ALL) })
	game:add(seat, tokens.BONUS[card.bonus], 1)
	game:add(seat, "score", card.prestige)
	market.move(game, card, { pile = "cards", seat = seat })
end

-- A seat with gold to spare is asked, one token at a time, whether to pay that in place of a colour.
local function offer_payment(game, seat, card, payment)
	if game.seats[seat].gold > payment.gold and #tokens.present(payment, COLOURS) > 0 then
		game:ask(seat, { "pay", "gold" }, {
			data = { card = card, payment = payment },
			prompt = `Pay {tokens.in_words(payment, tokens.ALL)}, or gold in place of a colour?`,
		})
	else
		complete_purchase(game, seat, card, payment)
	end
end

tw.command("buy", {
	options = function(game, seat)
		return tokens.affordable(game.seats[seat], market.on_offer(game, seat))
	end,
	why_not = reasons.not_to_buy,
	apply = function(game, seat, card)
		if card.slot == 0 then
			-- Whether a choice follows depends on the price, so a reserved card is shown first.
			game:reveal(card)
		end
		offer_payment(game, seat, card, tokens.payment(game.seats[seat], card))
	end,
})

tw.command("pay", {
	apply = function(game, seat)
		complete_purchase(game, seat, game.asked.card, game.asked.payment)
	end,
})

tw.command("gold", {
	options = tokens.ALL,
	allow = function(game, _, token)
		if token == "gold" then
			return false, "choose the colour that your gold replaces"
		end
		return game.asked.payment[token] > 0, `you are not paying any {token}`
	end,
	apply = function(game, seat, colour)
		local payment = table.clone(game.asked.payment)
		payment[colour] -= 1
		payment.gold += 1
		offer_payment(game, seat, game.asked.card, payment)
	end,
})

-- Reserving ---------------------------------------------------------------------------------------

local function has_room(game, seat)
	if game:pile_size("reserve", seat) < rules.most_reserved then
		return true
	end
	return false, "your reserve is full"
end

local function reserve(game, seat, card)
	-- What everyone saw in the market stays known.
	market.move(game, card, { pile = "reserve", seat = seat, face_up = card.slot > 0 })
	if game.gold > 0 then
		tokens.give(game, seat, "gold", 1)
	end
end

tw.command("reserve", {
	usable = has_room,
	options = { pile = "market" },
	apply = reserve,
})

tw.command("reserve_top", {
	usable = has_room,
	options = function(game)
		local levels = table.create(#market.DECKS)
		for level, deck in ipairs(market.DECKS) do
			if game:pile_size(deck) > 0 then
				table.insert(levels, level)
			end
		end
		return levels
	end,
	apply = function(game, seat, level)
		reserve(game, seat, market.top(game, level))
	end,
})

-- Passing -----------------------------------------------------------------------------------------

-- How many seats have passed in a row, and the turn of the last, counted through the whole match.
tw.variable("passes", { on = "match", default = 0, shown = false })
tw.variable("last_pass", { on = "match", default = 0, shown = false })

tw.command("pass", {
	apply = function(game, seat)
		local turn = game.round * #game.seats + seat
		game:set(game, "passes", if game.last_pass == turn - 1 then game.passes + 1 else 1)
		game:set(game, "last_pass", turn)
	end,
})
