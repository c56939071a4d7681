local test = require("@turnwright/test")

local function duel(first, second)
	return {
		like = "summit",
		pieces = {
			{ kind = "skirmish:guardian", seat = 1, at = first },
			{ kind = "skirmish:guardian", seat = 2, at = second },
		},
	}
end

test("three turns on the hill win", duel("3,5", "6,0"), function(_, t)
	t.play("end", "end", "end", "end")
	t.equal(t.result().winners, { 1 })
end)

test("a shared hill counts for nobody", duel("3,5", "3,6"), function(game, t)
	t.play("end", "end")
	t.equal({ game.seats[1].crowns, game.seats[2].crowns }, { 0, 0 })
end)

test("the king walks away from a fight to the hill", duel("3,3", "3,0"), function(_, t)
	t.auto(1, "hill:king")
	t.equal(t.piece("a1").cell.y > 3, true)
end)
