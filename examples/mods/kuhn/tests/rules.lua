local test = require("@turnwright/test")

test("a seat that does not match a bet loses one chip, and no card is shown", {}, function(game, t)
	t.play("choose pass", "choose bet", "choose pass")
	t.equal({ t.result().winners, game.seats[1].score, game.seats[2].score }, { { 2 }, -1, 1 })
	t.equal(game:sees(1, game:pile("hand", 2)[1]), false)
end)

for answer, chips in { pass = 1, bet = 2 } do
	test(`if both {answer}, the higher card wins {chips}`, {}, function(game, t)
		local higher = if game:pile("hand", 1)[1].rank > game:pile("hand", 2)[1].rank then 1 else 2
		t.play(`choose {answer}`, `choose {answer}`)
		t.equal({ t.result().winners, game.seats[higher].score }, { { higher }, chips })
		t.equal(game:sees(1, game:pile("hand", 2)[1]), true)
	end)
end
