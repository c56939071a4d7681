local test = require("@turnwright/test")
local support = require("./support")

local board = support.board

test("the AI goes round to a back", board("000/000/000", {}, "duelist 1 0,1", "dummy 2 1,1 west"), function(_, t)
	t.auto(2)
	t.happened("hit from behind")
end)

test("the AI shoots from high ground", board("000/120", {}, "archer 1 0,0", "dummy 2 2,0 west"), function(_, t)
	t.auto(2)
	t.equal(t.piece("a1").cell.id, "1,1")
end)

test("the AI shoves over a drop", board("440", {}, "warden 1 0,0", "dummy 2 1,0 west"), function(_, t)
	t.equal(t.suggest(), "shove a1 b1")
end)

local corridor = board("0000000", { "door 1,0 2,0", "door 4,0 5,0" }, "duelist 1 0,0", "dummy 2 6,0")
test("the AI opens two doors and passes them", corridor, function(_, t)
	t.auto(8)
	assert(t.piece("b1").wounds > 0, "the duelist never reached its enemy")
end)

local hall = board("000000000000", { "portal 0,0 11,0" }, "duelist 1 1,0", "dummy 2 10,0")
test("the AI takes a portal that is a short cut", hall, function(_, t)
	t.auto(2)
	t.equal(t.piece("a1").cell.id, "11,0")
end)

test("hard can play", { like = "beacon" }, function(_, t)
	t.auto(4, "hard")
end)

local blocked = board("00000000", { "portal 0,0 7,0" }, "duelist 1 0,0", "dummy 2 7,0")
test("the AI walks round when an enemy blocks a portal", blocked, function(_, t)
	t.auto(4)
	assert(t.piece("b1").wounds > 0, "the duelist never reached its enemy")
end)
