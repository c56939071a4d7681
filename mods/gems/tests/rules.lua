local test = require("@turnwright/test")
local tokens = require("../tokens")

-- card_0 is blue and costs 3 black. card_7 is blue, worth a point, and costs 4 red. card_8 is red.
-- noble_5 needs 4 red and 4 black cards, and noble_6 needs 4 green and 4 red.
local function table_for(seats)
	return { seats = seats, options = { deck_1 = { 0, 7, 1, 2, 8, 9 }, deck_2 = {}, deck_3 = {}, nobles = { 5, 6, 0 } } }
end

local function find(game, kind)
	for _, piece in game:pieces() do
		if game:is(piece, kind) then
			return piece
		end
	end
	error(`there is no {kind}`)
end

local function give(game, t, seat, counts)
	t.arrange(function()
		for token, count in counts do
			tokens.give(game, seat, token, count)
		end
	end)
end

local function set(game, t, seat, values)
	t.arrange(function()
		for name, value in values do
			game:set(seat, name, value)
		end
	end)
end

local function legal(t, verb)
	local found = {}
	for _, command in t.legal() do
		if string.split(command, " ")[1] == verb then
			table.insert(found, command)
		end
	end
	return found
end

-- Leaves the bank no colours and the table no cards, so that nobody can do anything.
local function strip(game, t)
	give(game, t, 1, { white = 4, blue = 4 })
	give(game, t, 2, { green = 4, red = 4 })
	t.arrange(function()
		tokens.give(game, 1, "black", 2)
		tokens.give(game, 2, "black", 2)
		for _, piece in game:pieces() do
			game:remove(piece)
		end
	end)
end

for seats, supply in { [2] = 4, [3] = 5, [4] = 7 } do
	test(`{seats} seats have {supply} of a colour and {seats + 1} nobles`, table_for(seats), function(game, t)
		t.equal({ game.red, game.gold, game:pile_size("nobles") }, { supply, 5, seats + 1 })
		t.equal({ game:pile_size("market"), game:pile_size("deck_1"), game:pile_size("deck_3") }, { 12, 36, 16 })
	end)

	test(`{seats} seats all finish the round in which the goal is reached`, table_for(seats), function(game, t)
		set(game, t, 1, { score = 14, red_cards = 4 })
		t.play(`buy {find(game, "card_7").id}`)
		for seat = 2, seats do
			t.equal({ t.seat(), t.result() }, { seat })
			t.play("take white+blue+green")
		end
		t.equal(t.result().winners, { 1 })
	end)
end

test("two of a colour need a stack of four", table_for(2), function(game, t)
	t.equal(#legal(t, "take"), 10 + 5)
	t.play("take red+red")
	t.equal({ game.seats[1].red, game.red }, { 2, 2 })
	t.refused("take red+red", "two of a colour need a stack of 4")
	t.refused("take white+blue", "three different colours")
end)

test("with two colours left, a take is one of each", table_for(3), function(game, t)
	give(game, t, 2, { white = 5, blue = 5 })
	give(game, t, 3, { green = 5, red = 2, black = 2 })
	t.equal(legal(t, "take"), { "take red+black" })
end)

test("cards cut the price, and gold makes up the rest", table_for(2), function(game, t)
	local card = find(game, "card_7")
	give(game, t, 1, { red = 2, gold = 1 })
	t.refused(`buy {card.id}`, "you need 1 more red")
	set(game, t, 1, { red_cards = 1 })
	t.play(`buy {card.id}`)
	t.happened("pays 2 red, 1 gold")
	local player = game.seats[1]
	t.equal({ player.red, player.gold, player.blue_cards, player.score }, { 0, 0, 1, 1 })
end)

test("a card is replaced in its slot", table_for(2), function(game, t)
	t.play(`reserve {find(game, "card_7").id}`)
	t.equal({ game:pile("market")[2].kind, find(game, "card_8").slot }, { "gems:card_8", 2 })
end)

test("colours are paid first", table_for(2), function(game, t)
	give(game, t, 1, { black = 3, gold = 2 })
	t.play(`buy {find(game, "card_0").id}`)
	t.equal(t.legal(), { "pay", "gold black" })
	t.refused("gold red", "you are not paying any red")
	t.refused("gold gold", "choose the colour")
	t.play("pay")
	t.equal({ game.seats[1].black, game.seats[1].gold }, { 0, 2 })
end)

test("gold can be paid by choice", table_for(2), function(game, t)
	give(game, t, 1, { black = 3, gold = 2 })
	t.play(`buy {find(game, "card_0").id}`, "gold black", "gold black")
	t.equal({ game.seats[1].black, game.seats[1].gold, t.seat() }, { 2, 0, 2 })
end)

test("a card reserved from the market stays known, and one from a deck does not", table_for(2), function(game, t)
	local open, hidden = find(game, "card_0"), find(game, "card_9")
	t.play(`reserve {open.id}`, "reserve_top 1")
	t.equal({ hidden.pile, hidden.owner, game.seats[2].gold }, { "gems:reserve", 2, 1 })
	t.equal({ game:sees(2, open), game:sees(2, hidden), game:sees(1, hidden) }, { true, true, false })
end)

test("a reserved card is for its owner alone to buy", table_for(2), function(game, t)
	local card = find(game, "card_0")
	give(game, t, 1, { black = 2 })
	set(game, t, 2, { black_cards = 3 })
	t.play(`reserve {card.id}`)
	t.refused(`buy {card.id}`, "only cards of the market or of your reserve")
	t.play("take white+blue+green", `buy {card.id}`)
	t.equal({ card.pile, game:pile_size("market") }, { "gems:cards", 12 })
end)

test("a reserve holds three, and brings gold only while there is some", table_for(2), function(game, t)
	for _ = 1, 6 do
		t.play("reserve_top 2")
	end
	t.equal({ game.seats[1].gold, game.seats[2].gold }, { 3, 2 })
	t.refused("reserve_top 2", "your reserve is full")
end)

test("an empty deck leaves the slot empty", table_for(2), function(game, t)
	t.arrange(function()
		for _, card in game:pile("deck_1") do
			game:remove(card)
		end
	end)
	t.equal(legal(t, "reserve_top"), { "reserve_top 2", "reserve_top 3" })
	t.play(`reserve {find(game, "card_0").id}`)
	t.equal({ game:pile_size("market"), find(game, "card_7").slot }, { 11, 2 })
end)

test("tokens over ten go back, gold too", table_for(2), function(game, t)
	give(game, t, 1, { white = 3, blue = 3, gold = 3 })
	t.play("take green+red+black")
	t.refused("decline", "only when nothing else is")
	t.play("return gold")
	t.equal(t.seat(), 1)
	t.play("return red")
	t.equal({ tokens.held(game.seats[1]), t.seat() }, { 10, 2 })
end)

test("one noble visits a turn, whatever the action", table_for(2), function(game, t)
	set(game, t, 1, { green_cards = 4, red_cards = 4, black_cards = 4 })
	t.play("take white+blue+green")
	t.equal(#legal(t, "welcome"), 2)
	t.play(`welcome {find(game, "noble_6").id}`)
	t.equal(game.seats[1].score, 3)
	t.play("take white+blue+green", "take white+blue+green")
	t.equal({ game.seats[1].score, t.seat() }, { 6, 2 })
end)

test("a pass is a last resort, and a round of them ends the match", table_for(2), function(game, t)
	t.refused("pass", "only when nothing else is")
	strip(game, t)
	set(game, t, 2, { score = 1 })
	t.equal(t.legal(), { "pass" })
	t.play("pass", "pass")
	t.equal(t.result().winners, { 2 })
end)

test("passes count only in a row", table_for(2), function(game, t)
	strip(game, t)
	t.play("pass")
	give(game, t, 2, { red = -1 })
	t.play("take red", "pass")
	t.equal(t.result(), nil)
	t.play("pass")
	t.equal(t.result().winners, { 1, 2 })
end)

test("fewer cards break a tie", table_for(2), function(game, t)
	set(game, t, 1, { score = 14, red_cards = 4 })
	set(game, t, 2, { score = 15 })
	t.play(`buy {find(game, "card_7").id}`, "take red+red")
	t.equal(t.result().winners, { 2 })
end)

test("a tie in points and cards is shared", table_for(3), function(game, t)
	set(game, t, 1, { score = 15 })
	set(game, t, 3, { score = 15 })
	t.play("take red+red", "take blue+blue", "take green+green")
	t.equal(t.result().winners, { 1, 3 })
end)

test("round 200 is scored as it stands", table_for(2), function(game, t)
	set(game, t, 2, { score = 2 })
	give(game, t, 1, { white = 4, blue = 4, black = 2 })
	give(game, t, 2, { green = 4, red = 4, black = 1 })
	t.play("take black", "return black")
	give(game, t, 2, { gold = 1 })
	for _ = 1, 2 * 200 - 1 do
		t.play("take black", "return black")
	end
	t.equal({ game.round, t.result().winners }, { 200, { 2 } })
end)

test("the AI buys the card with a point, and keeps its gold", table_for(2), function(game, t)
	give(game, t, 1, { black = 3, red = 4, gold = 1 })
	t.arrange(function()
		for _, card in game:pile("market") do
			if card.level > 1 then
				game:remove(card)
			end
		end
	end)
	t.auto(2)
	t.equal({ find(game, "card_7").pile, game.seats[1].gold }, { "gems:cards", 1 })
end)

test("only a token that is held can go back", table_for(2), function(game, t)
	give(game, t, 1, { white = 4, blue = 4 })
	t.play("take green+red+black")
	t.refused("return gold", "you have no gold")
end)

test("a refused buy says what is missing", table_for(2), function(game, t)
	local buy = `buy {find(game, "card_7").id}`
	give(game, t, 1, { red = 1, gold = 1 })
	t.refused(buy, "you need 2 more red")
	t.refused(`buy {find(game, "card_2").id}`, "more of other colours")
	t.refused(`buy {find(game, "noble_5").id}`, "only cards of the market")
	give(game, t, 1, { red = 2 })
	t.play(buy)
end)

test("a refused take says which rule it breaks", table_for(2), function(game, t)
	give(game, t, 2, { red = 4, blue = 1 })
	t.refused("take white+red+green", "the bank has no red left")
	t.refused("take blue+blue", "two of a colour need a stack of 4")
	t.refused("take white+blue+gold", "gold comes only with a card that you reserve")
	t.refused("take white+white+blue", "take three different colours")
	t.refused("take white+blue+pink", "not among the options")
	give(game, t, 1, { green = 4, black = 4 })
	t.refused("take white", "one of each colour that is left")
end)

test("colours can be named in any order", table_for(2), function(game, t)
	t.play("take red+white+blue", "take blue+red+white")
	for _, player in game.seats do
		t.equal({ player.white, player.blue, player.red, tokens.held(player) }, { 1, 1, 1, 3 })
	end
end)
