-- Movement points, zones of control and the course of a round.
local test = require("@turnwright/test")
local board = require("./support").board

for _, case in
	{
		{ "dummy", "P", 1 },
		{ "dummy", "F", 2 },
		{ "dummy", "H", 3 },
		{ "rider", "F", 3 },
		{ "rider", "H", 4 },
		{ "drake", "H", 1 },
		{ "drake", "R", 1 },
	}
do
	local kind, terrain, cost = unpack(case)
	test(`{kind} pays {cost} for {terrain}`, board(`P{terrain}PP`, `{kind} 1 0,0`, "dummy 2 3,0"), function(_, t)
		t.play("move a1 1,0")
		t.equal(t.piece("a1").spent, cost)
	end)
end

test(
	"rivers stop walkers, and walls everyone",
	board("RPPWP", "dummy 1 1,0", "drake 1 2,0", "dummy 2 4,0"),
	function(_, t)
		t.refused("move a1 0,0", "River")
		t.refused("move a2 3,0", "Wall")
	end
)

test("points are spent over several moves", board("PPPPPPPP", "dummy 1 0,0", "dummy 2 7,0"), function(_, t)
	t.play("move a1 1,0", "move a1 3,0")
	t.refused("move a1 5,0", "needs 2 points")
	t.play("move a1 4,0")
	t.equal(t.piece("a1").points, 0)
end)

test(
	"attacking or waiting forfeits the rest",
	board("PPPPP", "dummy 1 1,0", "dummy 1 3,0", "dummy 2 2,0"),
	function(_, t)
		t.play("attack a1 b1", "wait a2")
		t.equal(t.legal(), { "end" })
	end
)

test("a rider moves on after acting, but acts once", board("PPPP", "rider 1 2,0", "dummy 2 3,0"), function(_, t)
	t.play("attack a1 b1")
	t.refused("attack a1 b1", "act")
	t.play("move a1 0,0")
end)

test("allies block", board("PPPPP", "dummy 1 0,0", "dummy 1 1,0", "dummy 2 4,0"), function(_, t)
	t.refused("move a1 2,0", "no way")
end)

test(
	"a zone of control takes all points, but not the action",
	board("PPPP/WPWW", "dummy 1 0,0", "dummy 2 1,1"),
	function(_, t)
		t.refused("move a1 2,0", "zone of control")
		t.play("move a1 1,0")
		t.equal(t.piece("a1").points, 0)
		t.play("attack a1 b1")
	end
)

test("a piece that starts in a zone may leave it", board("PPPP/WPWW", "dummy 1 1,0", "dummy 2 1,1"), function(_, t)
	t.play("move a1 3,0")
	t.equal(t.piece("a1").points, 2)
end)

test("points refresh when the round ends, and no sooner", board("PPPPPP", "dummy 1 0,0", "dummy 2 5,0"), function(_, t)
	t.play("move a1 3,0", "end")
	t.equal(t.piece("a1").spent, 3)
	t.play("end")
	t.equal(t.piece("a1").points, 4)
end)

test("points left follow the current move", board("PPPPPP", "dummy 1 0,0", "dummy 2 5,0"), function(game, t)
	t.play("move a1 2,0")
	t.arrange(function()
		game:add(t.piece("a1"), "move", -1)
	end)
	t.equal(t.piece("a1").points, 1)
end)

test("sixty rounds are a draw", board("PPP", "dummy 1 0,0", "dummy 2 2,0"), function(_, t)
	for _ = 1, 119 do
		t.play("end")
	end
	t.equal(t.result(), nil)
	t.play("end")
	t.equal(t.result().winners, {})
end)
