local test = require("@turnwright/test")

for scenario, leader in { square = "a8", hex = "a8", grand = "a7" } do
	test(`in {scenario} a side loses with its leader`, { like = `legions:{scenario}` }, function(game, t)
		t.equal(t.result(), nil)
		t.arrange(function()
			game:kill(t.piece(leader))
		end)
		t.equal({ t.result().winners, t.result().reason }, { { 2 }, "the enemy's leader has fallen" })
	end)
end

local DUEL = {
	like = "legions:square",
	setup = false,
	pieces = {
		{ kind = "legions:ash_knight", seat = 1, at = "2,0" },
		{ kind = "warlord", seat = 1, at = "0,0" },
		{ kind = "warlord", seat = 2, at = "5,1" },
	},
}

test("a leader shields allies within two cells", DUEL, function(_, t)
	t.equal(t.piece("a1").defense, 12)
	t.play("move a1 3,0")
	t.equal(t.piece("a1").defense, 10)
end)

test("a strike after three cells is a charge, and after two is not", DUEL, function(_, t)
	t.play("move a1 4,0", "strike a1 b1")
	t.equal(t.piece("b1").wounds, 38)
	t.undo()
	t.play("move a1 5,0", "strike a1 b1")
	t.equal({ t.piece("b1").wounds, t.piece("a1").attack }, { 44, 10 })
end)
