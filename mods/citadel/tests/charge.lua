local test = require("@turnwright/test")
local support = require("./support")

local duel = support.board("0000", {}, "tester 1 0,0", "tester 2 3,0")

test("a full turn gives no charge back", duel, function(_, t)
	t.play("move a1 1,0", "guard a1")
	t.equal(t.piece("a1").charge, 0)
end)

test("not acting gives 20 back", duel, function(_, t)
	t.play("move a1 1,0", "end")
	t.equal(t.piece("a1").charge, 20)
end)

test("not moving gives 20 back", duel, function(_, t)
	t.play("guard a1", "end")
	t.equal(t.piece("a1").charge, 20)
end)

test("doing nothing gives 40 back", duel, function(_, t)
	t.play("end")
	t.equal(t.piece("a1").charge, 40)
end)

test("a hero can move after acting, but only once", duel, function(_, t)
	t.play("guard a1", "move a1 1,0")
	t.equal(t.seat(), 2)
end)

local squad = support.board("0000", {}, "tester 1 0,0", "warden 1 1,0", "dummy 2 3,0")
test("hasten adds half to an ally's speed", squad, function(_, t)
	t.refused("hasten a1 a1")
	t.play("hasten a1 a2")
	t.equal(t.piece("a2").speed, 13)
end)

test("heroes of equal speed start with different charges", { like = "ramparts", seed = 1 }, function(_, t)
	assert(t.piece("a1").charge ~= t.piece("b1").charge, "the wardens have the same charge")
end)
