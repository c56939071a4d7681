-- Capturing, income and building.
local test = require("@turnwright/test")
local display = require("../display")
local support = require("./support")

local board, give_funds = support.board, support.give_funds

test("each property pays as its owner's turn starts", board("HFTT/owner 1 0,0 1,0/owner 2 2,0"), function(game, t)
	t.equal(game.seats[1].funds, 200)
	t.play("end")
	t.equal(game.seats[2].funds, game.options.second_seat_funds + 150)
end)

test("healthy soldiers capture a town in two turns", board("T", "rifles 1 0,0"), function(game, t)
	local town = game:cell(0, 0)
	t.play("capture a1")
	t.equal(town.owner, nil)
	t.equal(display.marks(game), { { cell = town, art = "capture", text = "20/30" } })
	t.play("end", "end", "capture a1")
	t.equal(town.owner, 1)
	t.equal(display.marks(game), {})
	t.play("end", "end")
	t.refused("capture a1", "yours already")
end)

test("wounded soldiers capture slowly", board("T", "rockets 1 0,0 wounds=10"), function(game, t)
	t.play("capture a1", "end", "end", "capture a1")
	t.equal(game:cell(0, 0).owner, nil)
end)

test("a move gives up a capture", board("T.", "rifles 1 0,0"), function(_, t)
	t.play("capture a1", "end", "end", "move a1 1,0")
	t.equal(t.piece("a1").progress, 0)
	t.refused("capture a1", "nothing to capture")
end)

test("vehicles cannot capture", board("T", "tank 1 0,0"), function(_, t)
	t.refused("capture a1")
end)

test("taking the headquarters wins", board("H/owner 2 0,0", "rifles 1 0,0"), function(_, t)
	t.play("capture a1", "end", "end", "capture a1")
	t.equal(t.result().winners, { 1 })
end)

test("a new unit is paid for, and waits a turn", board("F=/owner 1 0,0"), function(game, t)
	give_funds(game, t, 800)
	t.play("build 0,0 tank")
	t.equal(game.seats[1].funds, 150)
	t.refused("move a1 1,0")
	t.refused("build 0,0 rifles", "standing on that factory")
	t.play("end", "end", "move a1 1,0")
end)

test("building needs funds and a factory of your own", board("FFT/owner 1 0,0 2,0"), function(game, t)
	give_funds(game, t, 450)
	t.refused("build 0,0 tank", "You need 200 more funds")
	t.refused("build 1,0 rifles")
	t.refused("build 2,0 rifles")
end)

test("the panel has a priced card for each unit", board("F/owner 1 0,0"), function(game, t)
	local cards = display.panels(game)[3].rows[2]
	t.equal(#cards, #game:kinds("unit"))
	t.equal({ cards[1].word, cards[1].chips[1].count }, { "rifles", 100 })
end)
