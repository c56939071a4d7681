-- Fuel, refilling, repairs and riding in trucks.
local test = require("@turnwright/test")
local display = require("../display")
local board = require("./support").board

test("a move burns 1 fuel, and the last strands the unit", board("====", "tank 1 0,0 fuel=1"), function(game, t)
	t.play("move a1 3,0", "end", "end")
	t.refused("move a1 0,0")
	t.equal(display.marks(game), { { piece = t.piece("a1"), art = "fuel", text = 0 } })
end)

test(
	"a truck refills its own seat's units beside it",
	board("====", "truck 1 1,0", "tank 1 2,0 ammo=0 fuel=1", "tank 2 0,0 ammo=0"),
	function(_, t)
		t.play("move a2 3,0")
		t.refused("supply a1", "needs supplies")
		t.play("move a1 2,0", "supply a1", "end", "end")
		t.equal({ t.piece("a2").ammo, t.piece("a2").fuel, t.piece("b1").ammo }, { 5, 7, 0 })
		t.equal(t.piece("a2").points, 5)
	end
)

test(
	"only a seat's own property repairs and refills",
	board("TT/owner 2 0,0", "tank 2 0,0 wounds=10 ammo=0", "tank 2 1,0 wounds=10 ammo=0"),
	function(_, t)
		t.play("end")
		t.equal({ t.piece("b1").hp, t.piece("b1").ammo }, { 14, 5 })
		t.equal({ t.piece("b2").hp, t.piece("b2").ammo }, { 10, 0 })
	end
)

test("soldiers board, ride and get off in one turn", board("========T", "rifles 1 0,0", "truck 1 1,0"), function(_, t)
	t.play("move a1 1,0", "move a2 7,0", "unload a2 a1 8,0")
	t.refused("capture a1")
	t.play("end", "end", "capture a1")
end)

test(
	"a truck takes one foot unit and no vehicle",
	board("====", "truck 1 0,0", "scout 1 1,0", "rifles 1 2,0", "rockets 1 3,0"),
	function(_, t)
		t.refused("move a2 0,0")
		t.play("move a4 0,0")
		t.refused("move a3 0,0")
	end
)

test(
	"a passenger dies with its truck",
	board("===", "rifles 1 0,0", "truck 1 1,0 wounds=19", "tank 2 2,0"),
	function(game, t)
		t.play("move a1 1,0", "end", "fire b1 a2")
		t.equal(game:pieces(1), {})
	end
)
