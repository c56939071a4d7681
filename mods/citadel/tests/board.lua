local test = require("@turnwright/test")
local support = require("./support")

local board = support.board

test("a hero climbs one level and drops two", board("02350", {}, "tester 1 1,0", "dummy 2 4,0"), function(game, t)
	t.equal(game:step_cost(t.piece("a1"), game:cell(1, 0), game:cell(2, 0)), 1)
	t.equal(game:step_cost(t.piece("a1"), game:cell(3, 0), game:cell(4, 0)), nil)
	t.refused("move a1 3,0")
	t.play("move a1 0,0")
end)

test("a duelist climbs two levels", board("020", {}, "duelist 1 0,0", "dummy 2 2,0"), function(_, t)
	t.play("move a1 1,0")
end)

test("a ledge leads only down", board("100", { "ledge 1,0 > 0,0" }, "tester 1 0,0", "dummy 2 2,0"), function(_, t)
	t.play("move a1 1,0", "end")
	t.refused("move a1 0,0")
end)

test("nobody crosses a parapet", board("000", { "parapet 0,0 1,0" }, "duelist 1 0,0", "dummy 2 2,0"), function(_, t)
	t.refused("move a1 1,0")
end)

test("a portal is one step", board("00005", { "portal 0,0 4,0" }, "tester 1 0,0", "dummy 2 2,0"), function(_, t)
	t.play("move a1 4,0")
	t.equal(t.piece("a1").spent, 1)
end)

test("a door opens and shuts", board("000", { "door 0,0 1,0" }, "tester 1 0,0", "dummy 2 2,0"), function(game, t)
	t.refused("move a1 1,0")
	t.refused("shoot a1 b1")
	t.refused("close a1 1,0", "no open door")
	t.play("open a1 1,0", "move a1 1,0")
	t.refused("open a1 0,0", "no shut door")
	t.play("close a1 0,0")
	t.equal(game:edge(game:cell(0, 0), game:cell(1, 0)), "citadel:door")
end)
