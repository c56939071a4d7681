-- A card game with hidden hands and no board.
local tw = require("@turnwright")

local SUITS, RANKS, HAND = { "sun", "moon" }, 7, 5

tw.property("suit", { one_of = SUITS, required = "card" })
tw.property("rank", { required = "card" })
tw.variable("tricks", { on = "seat", default = 0 })

for _, suit in SUITS do
	for rank = 1, RANKS do
		tw.card(`{suit}_{rank}`, { suit = suit, rank = rank })
	end
end

tw.pile("deck", { visible = "none" })
tw.pile("hand", { per_seat = true, visible = "owner" })
tw.pile("played", { per_seat = true, visible = "all" })
tw.pile("discard", { visible = "all" })

-- The seat that took the last trick plays first.
tw.variable("leader", { on = "match", default = 1 })

-- With `verbs`, a click on a card that cannot be played says why.
local function row_of(cards, verbs)
	local row = {}
	for _, card in cards do
		table.insert(row, { piece = card.id, text = card.name, verbs = verbs })
	end
	return row
end

-- Both hands are listed: the runtime turns face down what the viewer may not see.
local function panels(game)
	local list = {}
	for seat = 1, 2 do
		table.insert(list, {
			title = `Seat {seat}, tricks: {game.seats[seat].tricks}`,
			seat = seat,
			place = "table",
			rows = { row_of(game:pile("hand", seat), { "play" }), row_of(game:pile("played", seat)) },
		})
	end
	-- A trick is taken as soon as its second card is played, so both stay in view here.
	local discard = game:pile("discard")
	if #discard >= 2 then
		table.insert(list, {
			title = `Seat {game.leader} took the last trick`,
			place = "table",
			rows = { row_of({ discard[#discard - 1], discard[#discard] }) },
		})
	end
	return list
end

tw.game({
	order = "seats",
	rounds = HAND,
	round = function(game)
		return { game.leader, 3 - game.leader, "take_trick" }
	end,
	setup = function(game)
		for _, kind in game:kinds("card") do
			game:spawn(kind, nil, "deck")
		end
		game:shuffle("deck")
		for seat = 1, 2 do
			for _, card in game:pile("deck", nil, HAND) do
				game:place(card, { pile = "hand", seat = seat })
			end
		end
	end,
	panels = panels,
})

tw.command("play", {
	description = "Play a card. Follow the suit that was led, if you can.",
	target = "piece",
	options = function(game, seat)
		return game:pile("hand", seat)
	end,
	allow = function(game, seat, card)
		local led = game:pile("played", 3 - seat)[1]
		if led and card.suit ~= led.suit then
			for _, other in game:pile("hand", seat) do
				if other.suit == led.suit then
					return false, `you must play a {led.suit}`
				end
			end
		end
		return true
	end,
	apply = function(game, seat, card)
		game:place(card, { pile = "played", seat = seat })
	end,
})

tw.effect("take_trick", function(game)
	local led, answer = game:pile("played", game.leader)[1], game:pile("played", 3 - game.leader)[1]
	local winner = if answer.suit == led.suit and answer.rank > led.rank then answer.owner else led.owner
	game:add(winner, "tricks", 1)
	game:set(game, "leader", winner)
	game:log(`Seat {winner} takes the trick.`)
	game:place(led, "discard")
	game:place(answer, "discard")
end)

tw.victory("most_tricks", function(game)
	for _, seat in game.seats do
		if seat.tricks > HAND // 2 then
			return { winners = { seat.number } }
		end
	end
	return nil
end)
