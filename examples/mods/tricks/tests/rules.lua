local test = require("@turnwright/test")

-- Replaces the deal with hands of the test's own.
local function deal(game, t, hands)
	t.arrange(function()
		for _, card in game:pieces() do
			game:remove(card)
		end
		for seat, kinds in hands do
			for _, kind in kinds do
				game:spawn(kind, seat, { pile = "hand", seat = seat })
			end
		end
	end)
end

test("the higher card of the suit takes the trick, and leads", {}, function(game, t)
	deal(game, t, { { "sun_3", "sun_4" }, { "sun_5", "moon_7" } })
	t.play("play a1")
	t.refused("play b2", "must play a sun")
	t.play("play b1")
	t.equal({ game.seats[2].tricks, t.seat() }, { 1, 2 })
end)

test("both cards of the last trick are shown", {}, function(game, t)
	deal(game, t, { { "sun_3", "sun_4" }, { "sun_5", "moon_7" } })
	t.play("play a1", "play b1")
	local panel = t.view(1).panels[3]
	t.equal(panel.title, "Seat 2 took the last trick")
	t.equal({ panel.rows[1][1].text, panel.rows[1][2].text }, { "Sun 3", "Sun 5" })
end)

test("a hand is hidden from the other seat", {}, function(game, t)
	local card = game:pile("hand", 1)[1]
	t.equal({ game:sees(1, card), game:sees(2, card) }, { true, false })
	t.equal(t.view(1).panels[1].rows[1][1].text, card.name)
	t.equal(t.view(2).panels[1].rows[1][1].text, nil)
	t.play(`play {card.id}`)
	t.equal(game:sees(2, card), true)
end)

test("somebody wins", {}, function(_, t)
	t.auto(nil, "random")
	t.equal(#t.result().winners, 1)
end)
