local test = require("@turnwright/test")

local road = {
	map = { text = "2 7\nPPPPPPP\nPPPPPPP" },
	pieces = {
		{ kind = "skirmish:archer", seat = 1, at = "0,0" },
		{ kind = "skirmish:rider", seat = 2, at = "6,0" },
		{ kind = "skirmish:rider", seat = 2, at = "5,1" },
	},
}

test("the shot stops a move where it comes into range", road, function(_, t)
	t.play("overwatch a1", "end", "move b1 1,0")
	t.equal(t.piece("b1").cell.id, "3,0")
	t.equal(t.piece("b1").wounds, t.piece("a1").attack // 2)
	t.happened("is stopped at 3,0")
end)

test("there is one shot", road, function(_, t)
	t.play("overwatch a1", "end", "move b1 1,0", "move b2 1,1")
	t.equal({ t.piece("b2").cell.id, t.piece("b2").wounds }, { "1,1", 0 })
end)

test("the watch ends with the archer's next turn", road, function(game, t)
	t.play("overwatch a1", "end", "end")
	t.equal(game:has_status(t.piece("a1"), "watching"), false)
end)
