local test = require("@turnwright/test")
local support = require("./support")

local board, damage = support.board, support.damage

for facing, amount in { west = 20, north = 25, east = 30 } do
	local setup = board("00", {}, "tester 1 0,0", `dummy 2 1,0 {facing}`)
	test(`a blow from the west does {amount} to a hero that faces {facing}`, setup, function(_, t)
		t.equal(damage(t, "strike a1 b1"), amount)
	end)
end

test("a duelist does double from behind", board("00", {}, "duelist 1 0,0", "dummy 2 1,0 east"), function(_, t)
	t.equal(damage(t, "strike a1 b1"), 2 * t.piece("a1").attack)
end)

for heights, amount in { ["200"] = 24, ["500"] = 26, ["001"] = 18 } do
	local setup = board(heights, {}, "tester 1 0,0", "dummy 2 2,0 west")
	test(`an arrow over heights {heights} does {amount}`, setup, function(_, t)
		t.equal(damage(t, "shoot a1 b1"), amount)
	end)
end

test("a blow by hand reaches two levels", board("30", {}, "tester 1 0,0", "dummy 2 1,0"), function(_, t)
	t.refused("strike a1 b1", "too far above or below")
	t.refused("shove a1 b1", "too far above or below")
end)

for edge, amount in { ["1,0 2,0"] = 10, ["0,0 1,0"] = 20, ["2,0 3,0"] = 20 } do
	local setup = board("0000", { `parapet {edge}` }, "tester 1 0,0", "dummy 2 2,0 west")
	test(`an arrow from 0,0 to 2,0 does {amount} with a parapet at {edge}`, setup, function(_, t)
		t.equal(damage(t, "shoot a1 b1"), amount)
	end)
end

test("an archer shoots further from above", board("400000", {}, "archer 1 0,0", "dummy 2 5,0"), function(game, t)
	t.equal(game:can_target(t.piece("a1"), "shoot", t.piece("b1")), true)
	t.arrange(function()
		game:set_elevation(game:cell(0, 0), 0)
	end)
	t.refused("shoot a1 b1")
end)

test("a guard has no back until its next turn", board("00", {}, "tester 1 0,0", "tester 2 1,0 east"), function(game, t)
	t.play("strike a1 b1", "end", "guard b1", "end")
	t.equal(damage(t, "strike a1 b1"), 17)
	t.play("end")
	t.equal(game:has_status(t.piece("b1"), "guarding"), false)
end)

for heights, amount in { ["0000"] = 10, ["1100"] = 10, ["3300"] = 22 } do
	local setup = board(heights, {}, "tester 1 0,0", "dummy 2 1,0 west")
	test(`a shove over heights {heights} does {amount}`, setup, function(_, t)
		t.equal(damage(t, "shove a1 b1"), amount)
		t.equal(t.piece("b1").cell.id, "3,0")
	end)
end

test("a shove down stairs is no fall", board("2210", {}, "tester 1 0,0", "dummy 2 1,0 west"), function(_, t)
	t.equal(damage(t, "shove a1 b1"), 10)
end)

test("a parapet stops a shove", board("330", { "parapet 1,0 2,0" }, "tester 1 0,0", "dummy 2 1,0 west"), function(_, t)
	t.equal(damage(t, "shove a1 b1"), 10)
	t.equal(t.piece("b1").cell.id, "1,0")
end)

test("a shove can kill before it pushes", board("330", {}, "tester 1 0,0", "dummy 2 1,0 west 99"), function(_, t)
	t.play("shove a1 b1")
	t.equal(t.result().winners, { 1 })
end)

test("a hero can fall to its own bolt", board("00", {}, "tester 1 0,0 east 99", "dummy 2 1,0"), function(_, t)
	t.play("bolt a1 b1")
	t.equal(t.result().winners, { 2 })
end)

local crowd = board(
	"0000/0000",
	{ "parapet 1,0 2,0", "wall 2,0 3,0" },
	"tester 1 0,0",
	"dummy 1 2,1",
	"dummy 2 2,0 east",
	"dummy 2 3,0"
)
test("a bolt ignores cover and facing, and splashes allies but not through walls", crowd, function(_, t)
	t.equal(damage(t, "bolt a1 b1"), 20)
	t.equal({ t.piece("a2").wounds, t.piece("b2").wounds }, { 10, 0 })
end)

local wounded = board("000", {}, "tester 1 0,0", "dummy 1 1,0 east 15", "dummy 2 2,0")
test("mend heals only the hurt", wounded, function(_, t)
	t.refused("mend a1 a1", "not hurt")
	t.play("mend a1 a2")
	t.equal(t.piece("a2").wounds, 5)
end)
