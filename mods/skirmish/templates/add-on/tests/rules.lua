local test = require("@turnwright/test")

test("a lunge reaches two cells, and then cools down", {
	-- One row of three plains.
	map = { text = "1 3\nPPP" },
	pieces = {
		{ kind = "duelist", seat = 1, at = "0,0" },
		{ kind = "skirmish:spearman", seat = 2, at = "2,0" },
	},
}, function(_, t)
	t.dice(4)
	t.play("lunge a1 b1")
	t.equal(t.piece("b1").wounds, t.piece("a1").attack // 2 + 4)
	t.play("end", "end")
	t.refused("lunge a1 b1", "ready in round 3")
end)
