local test = require("@turnwright/test")

local duel = {
	map = { text = "1 3\nGGG" },
	pieces = {
		{ kind = "fighter", seat = 1, at = "0,0" },
		{ kind = "slinger", seat = 2, at = "2,0", set = { wounds = 3 } },
	},
}

test("a fighter must close in to strike", duel, function(_, t)
	t.refused("strike a1 b1")
	t.dice(0)
	t.play("move a1 1,0", "strike a1 b1")
	t.equal(t.piece("b1").hp, 1)
end)

test("the last side standing wins", duel, function(_, t)
	t.dice(1)
	t.play("move a1 1,0", "strike a1 b1")
	t.equal(t.result().winners, { 1 })
end)
