-- What the AI does in plain positions.
local test = require("@turnwright/test")
local support = require("./support")

local board = support.board

-- Has the AI play seat 1's turn, and ends seat 2's.
local function play_turn(t)
	while t.seat() == 1 do
		t.auto(1)
	end
	t.play("end")
end

test("it ferries soldiers to a far town", board("===============T", "rifles 1 0,0", "truck 1 1,0"), function(game, t)
	for _ = 1, 4 do
		play_turn(t)
	end
	t.equal(game:cell(15, 0).owner, 1)
end)

test("it walks to a near town", board("==T", "rifles 1 0,0", "truck 1 1,0"), function(_, t)
	t.equal(t.suggest(), "move a1 2,0")
end)

test(
	"it drives supplies to a unit that has none",
	board("=====", "truck 1 0,0", "howitzer 1 4,0 ammo=0"),
	function(_, t)
		play_turn(t)
		t.equal(t.piece("a2").ammo, 4)
	end
)

test("it builds flak against gunships", board("F====/owner 1 0,0", "gunship 2 4,0"), function(game, t)
	support.give_funds(game, t, 1000)
	t.equal(t.suggest(), "build 0,0 flak")
end)

test(
	"it shoots the soldiers that are capturing",
	board("T=T", "tank 1 1,0", "rifles 2 0,0", "rifles 2 2,0 progress=20"),
	function(_, t)
		t.equal(t.suggest(), "fire a1 b2")
	end
)

test(
	"hard finishes a capture that wins",
	board("H=/owner 2 0,0", "rifles 1 0,0 progress=20", "rifles 2 1,0"),
	function(_, t)
		t.equal(t.suggest("hard"), "capture a1")
	end
)
