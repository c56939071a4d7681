-- A deckbuilder. The cards' numbers and text are in cards.csv, and what is special about them is in `powers`.
local tw = require("@turnwright")

local HAND, PLAYS, PENNIES, STALLS = 5, 3, 7, 6

for _, name in { "price", "income", "draws", "fame" } do
	tw.property(name, { default = 0 })
end
tw.variable("coins", { on = "seat", default = 0 })
tw.variable("plays", { on = "seat", default = PLAYS })

tw.pile("stock", { visible = "none" })
tw.pile("market", { visible = "all" })
tw.pile("played", { per_seat = true, visible = "all" })
tw.pile("hand", { per_seat = true, visible = "owner" })
tw.pile("deck", { per_seat = true, visible = "none" })
tw.pile("discard", { per_seat = true, visible = "all" })

local function put(game, cards, pile, seat)
	for _, card in cards do
		game:place(card, { pile = pile, seat = seat })
	end
end

local function draw(game, seat, count)
	for _ = 1, count do
		if game:pile_size("deck", seat) == 0 then
			put(game, game:pile("discard", seat), "deck", seat)
			game:shuffle("deck", seat)
		end
		put(game, game:pile("deck", seat, 1), "hand", seat)
	end
end

local powers = {}

local function play(game, seat, card, times)
	put(game, { card }, "played", seat)
	for _ = 1, times do
		game:add(seat, "coins", card.income)
		draw(game, seat, card.draws)
		if powers[card.kind] then
			powers[card.kind](game, seat)
		end
	end
end

powers["bazaar:barrow"] = function(game, seat)
	local cards = game:choose_some(seat, game:pile("hand", seat), { prompt = "Discard which, for a coin each?" })
	put(game, cards, "discard", seat)
	game:add(seat, "coins", #cards)
end

-- The card that it plays can ask its own questions, and can be another Parrot.
powers["bazaar:parrot"] = function(game, seat)
	local card = game:choose(seat, game:pile("hand", seat), { prompt = "Play which card twice?" })
	if card then
		play(game, seat, card, 2)
	end
end

powers["bazaar:swap_meet"] = function(game)
	local hands = {}
	for seat in game.seats do
		hands[seat] = game:pile("hand", seat)
	end
	for seat, card in game:choose_together(hands, { prompt = "Pass a card to the next seat.", secret = true }) do
		put(game, { card }, "hand", seat % #game.seats + 1)
	end
end

-- A seat with no Goose is asked too. Otherwise the question would tell everyone what is in its hand.
powers["bazaar:cutpurse"] = function(game, thief)
	local victim = thief % #game.seats + 1
	local loot = math.min(2, game.seats[victim].coins)
	local answers = { { value = "pay", text = "Pay", price = { coins = loot } } }
	for _, card in game:pile("hand", victim) do
		if game:is(card, "goose") then
			table.insert(answers, card)
		end
	end
	local answer = game:choose(victim, answers, { prompt = "A Cutpurse! Pay, or discard a Goose?" })
	if answer == "pay" then
		game:add(victim, "coins", -loot)
		game:add(thief, "coins", loot)
	else
		put(game, { answer }, "discard", victim)
		game:add(victim, "coins", 2)
	end
end

tw.command("play", {
	description = "Play a card from your hand.",
	cost = "free",
	target = "piece",
	options = { pile = "hand" },
	usable = function(game, seat)
		return game.seats[seat].plays > 0, "you have no plays left"
	end,
	apply = function(game, seat, card)
		game:add(seat, "plays", -1)
		play(game, seat, card, 1)
	end,
})

tw.command("buy", {
	description = "Buy a card for your discard pile, and end your turn.",
	target = "piece",
	options = function(game, seat)
		local offers = {}
		for index, card in game:pile("market") do
			local missing = card.price - game.seats[seat].coins
			local refused = missing > 0 and `you need {missing} more`
			offers[index] = { value = card, price = { coins = card.price }, refused = refused }
		end
		return offers
	end,
	apply = function(game, seat, card)
		game:add(seat, "coins", -card.price)
		put(game, { card }, "discard", seat)
	end,
})

-- The market loses a card in every turn, so the stock runs out however the seats play.
tw.command("rest", {
	description = "End your turn without buying. The oldest card of the market leaves the game.",
	apply = function(game)
		game:remove(game:pile("market")[1])
	end,
})

tw.on("turn_end", function(game, event)
	put(game, game:pile("played", event.seat), "discard", event.seat)
	put(game, game:pile("hand", event.seat), "discard", event.seat)
	draw(game, event.seat, HAND)
	game:set(event.seat, "plays", PLAYS)
	put(game, game:pile("stock", nil, 1), "market")
end)

local function fame(game, seat)
	local total = 0
	for _, card in game:pieces(seat) do
		total += card.fame
	end
	return total
end

tw.victory("most_fame", function(game)
	if game.phase ~= "round_end" or game:pile_size("stock") > 0 then
		return nil
	end
	-- A tie goes to the later seat, which had the later pick of the market.
	local best = 1
	for seat in game.seats do
		best = if fame(game, seat) >= fame(game, best) then seat else best
	end
	return { winners = { best } }
end)

tw.game({
	description = "Play up to three cards, then buy one or rest. You keep your coins. When the stock is out, most fame wins.",
	order = "seats",
	seats = { 2, 3 },
	rounds = 30,
	score = fame,
	setup = function(game)
		for _, kind in game:kinds("card") do
			for _ = 1, if kind == "bazaar:penny" then 0 else 2 * #game.seats do
				game:spawn(kind, nil, "stock")
			end
		end
		game:shuffle("stock")
		put(game, game:pile("stock", nil, STALLS), "market")
		for seat in game.seats do
			for _ = 1, PENNIES do
				game:spawn("penny", seat, { pile = "deck", seat = seat })
			end
			draw(game, seat, HAND)
		end
	end,
})
