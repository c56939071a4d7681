-- Each seat has staked one chip and holds one of three cards. It can bet one more. The higher card wins, or a fold loses.
local tw = require("@turnwright")

tw.property("rank", { required = "card" })
tw.variable("score", { on = "seat", default = 0 })
tw.pile("deck", { visible = "none" })
tw.pile("hand", { per_seat = true, visible = "owner" })
for rank, name in { "jack", "queen", "king" } do
	tw.card(name, { rank = rank })
end

local function bets(game, seat, prompt)
	return game:choose(seat, { "pass", "bet" }, { prompt = prompt }) == "bet"
end

local function hand(game)
	for _, kind in game:kinds("card") do
		game:spawn(kind, nil, "deck")
	end
	game:shuffle("deck")
	local cards = game:pile("deck", nil, 2)
	for seat, card in cards do
		game:place(card, { pile = "hand", seat = seat })
	end
	local winner = if bets(game, 1, "Bet a chip?") then 1 elseif bets(game, 2, "Bet a chip?") then 2 else nil
	local is_called = winner and bets(game, 3 - winner, "Match the bet, or pass and lose?")
	if is_called or not winner then
		game:reveal(cards[1])
		game:reveal(cards[2])
		winner = if cards[1].rank > cards[2].rank then 1 else 2
	end
	game:add(winner, "score", if is_called then 2 else 1)
	game:add(3 - winner, "score", if is_called then -2 else -1)
	game:finish({ winners = { winner } })
end

tw.game({ order = "seats", rounds = 1, setup = hand })
