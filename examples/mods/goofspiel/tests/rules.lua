local test = require("@turnwright/test")

test("the higher bid takes the prize, once both have bid", {}, function(game, t)
	local prize = game.prize
	t.play("choose 9")
	t.equal(#game.seats[1].bids, 13)
	t.play("choose 4")
	t.equal({ game.seats[1].points, game.seats[2].points }, { prize, 0 })
	t.refused("choose 9")
end)

test("equal bids take nothing, and the last is not asked for", {}, function(game, t)
	for bid = 1, 12 do
		t.play(`choose {bid}`, `choose {bid}`)
	end
	t.equal({ game.seats[1].points, game.seats[2].points, t.result().winners }, { 0, 0, {} })
end)
