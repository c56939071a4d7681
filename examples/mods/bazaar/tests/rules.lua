local test = require("@turnwright/test")

-- Replaces the hands with the test's own. Returns the ids of each seat's cards.
local function deal(game, t, hands)
	local ids = {}
	t.arrange(function()
		for seat, kinds in hands do
			for _, card in game:pile("hand", seat) do
				game:remove(card)
			end
			ids[seat] = {}
			for index, kind in kinds do
				ids[seat][index] = game:spawn(kind, seat, { pile = "hand", seat = seat }).id
			end
		end
	end)
	return table.unpack(ids)
end

local function set_coins(game, t, seat, coins)
	t.arrange(function()
		game:set(seat, "coins", coins)
	end)
end

test("a turn has three plays, and coins are kept", {}, function(game, t)
	local hand = deal(game, t, { { "penny", "saffron", "silk", "penny" } })
	t.play(`play {hand[1]}`, `play {hand[2]}`, `play {hand[3]}`)
	t.refused(`play {hand[4]}`, "no plays left")
	t.play("rest")
	t.equal({ game.seats[1].coins, game:pile_size("hand", 1), t.seat() }, { 7, 5, 2 })
end)

test("a card is bought for its price, and replaced", {}, function(game, t)
	local card = game:pile("market")[1]
	set_coins(game, t, 1, card.price - 1)
	t.refused(`buy {card.id}`, "you need 1 more")
	set_coins(game, t, 1, card.price)
	t.play(`buy {card.id}`)
	t.equal({ card.owner, game.seats[1].coins, game:pile_size("market"), t.seat() }, { 1, 0, 6, 2 })
end)

test("a Barrow discards any number", {}, function(game, t)
	local hand = deal(game, t, { { "barrow", "barrow", "carpet", "carpet" } })
	t.play(`play {hand[1]}`, "done", `play {hand[2]}`, `choose {hand[3]}`, `choose {hand[4]}`, "done")
	t.equal({ game.seats[1].coins, game:pile_size("discard", 1) }, { 2, 2 })
end)

test("a Parrot on a Parrot plays two cards twice, each with its choices", {}, function(game, t)
	local hand = deal(game, t, { { "parrot", "parrot", "barrow", "silk", "carpet" } })
	t.play(`play {hand[1]}`, `choose {hand[2]}`, `choose {hand[3]}`, "done", `choose {hand[5]}`, "done")
	t.equal(t.legal(), { `choose {hand[4]}` })
	t.play(`choose {hand[4]}`)
	t.equal({ game.seats[1].coins, game.seats[1].plays }, { 1 + 4 + 4, 2 })
end)

test("a Goose answers a Cutpurse, and a seat without one is asked too", {}, function(game, t)
	local thief, victim = deal(game, t, { { "cutpurse", "cutpurse" }, { "goose", "penny" } })
	set_coins(game, t, 2, 1)
	t.play(`play {thief[1]}`)
	t.equal({ t.seat(), t.legal() }, { 2, { "choose pay", `choose {victim[1]}` } })
	t.play(`choose {victim[1]}`, `play {thief[2]}`)
	t.equal({ game.seats[2].coins, t.legal() }, { 3, { "choose pay" } })
	t.play("choose pay")
	t.equal({ game.seats[1].coins, game.seats[2].coins, t.seat() }, { 4, 1, 1 })
end)

test("a Swap Meet passes cards at once, unseen by the third seat", { seats = 3 }, function(game, t)
	local one, two, three = deal(game, t, { { "swap_meet", "penny" }, { "tea" }, { "silk" } })
	t.play(`play {one[1]}`, `choose {one[2]}`, `choose {two[1]}`)
	t.equal(t.piece(one[2]).owner, 1)
	t.play(`choose {three[1]}`)
	t.equal({ t.piece(one[2]).owner, t.piece(two[1]).owner, t.piece(three[1]).owner }, { 2, 3, 1 })
	t.equal(game:sees(3, t.piece(one[2])), false)
end)

for seats = 2, 3 do
	test(`with {seats} seats, most fame wins when the stock is out`, { seats = seats }, function(game, t)
		deal(game, t, { { "carpet" } })
		while not t.result() do
			t.play("rest")
		end
		t.equal({ t.result().winners, game:pile_size("stock") }, { { 1 }, 0 })
	end)
end
