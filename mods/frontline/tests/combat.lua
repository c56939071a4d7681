-- The damage chart, firing back, artillery, movement and fog.
local test = require("@turnwright/test")
local support = require("./support")

local board, foggy_board = support.board, support.foggy_board

-- Attacker, its wounds, defender, the defender's terrain, the luck and the damage.
local SHOTS = {
	{ "rifles", 0, "rifles", "=", 0, 9 },
	{ "rifles", 0, "rifles", "=", 1, 10 },
	{ "rifles", 0, "rifles", "M", 0, 5 },
	{ "tank", 0, "scout", "W", 0, 11 },
	{ "tank", 10, "tank", "=", 0, 5 },
	{ "flak", 0, "gunship", "T", 0, 19 },
	{ "rifles", 19, "tank", "T", 0, 1 },
}

for _, case in SHOTS do
	local attacker, wounds, defender, terrain, luck, damage = unpack(case)
	local name = `{attacker} with {wounds} wounds and {luck} luck deals {damage} to {defender} on {terrain}`
	test(name, board(`={terrain}`, `{attacker} 1 0,0 wounds={wounds}`, `{defender} 2 1,0`), function(_, t)
		t.dice(luck, 0)
		t.play("fire a1 b1")
		t.equal(t.piece("b1").wounds, damage)
	end)
end

test("a survivor fires back, and both use ammo", board("==", "tank 1 0,0", "tank 2 1,0"), function(_, t)
	t.dice(0, 0)
	t.play("fire a1 b1")
	t.equal({ t.piece("a1").hp, t.piece("b1").hp }, { 15, 10 })
	t.equal({ t.piece("a1").ammo, t.piece("b1").ammo }, { 4, 4 })
end)

test(
	"with no ammo a unit neither fires nor fires back",
	board("==", "rifles 1 0,0", "tank 2 1,0 ammo=0"),
	function(_, t)
		t.play("fire a1 b1", "end")
		t.equal(t.piece("a1").wounds, 0)
		t.refused("fire b1 a1", "out of ammo")
	end
)

test("a cannon cannot hit a gunship", board("==", "tank 1 0,0", "gunship 2 1,0"), function(_, t)
	t.refused("fire a1 b1", "cannot hit")
	t.play("end", "fire b1 a1")
	t.equal(t.piece("b1").wounds, 0)
end)

test("artillery cannot move and fire", board("====", "howitzer 1 0,0", "tank 2 3,0"), function(_, t)
	t.play("move a1 1,0")
	t.refused("fire a1 b1", "cannot move and fire")
	t.play("end", "end", "fire a1 b1")
	t.equal(t.piece("a1").wounds, 0)
end)

test("artillery is helpless at close range", board("==", "howitzer 1 0,0", "rifles 2 1,0"), function(_, t)
	t.refused("fire a1 b1", "range 2 to 3")
	t.play("end", "fire b1 a1")
	t.equal(t.piece("b1").wounds, 0)
end)

test("a unit has one move a turn", board("===", "tank 1 0,0"), function(_, t)
	t.play("move a1 1,0")
	t.refused("move a1 2,0")
end)

test(
	"soldiers wade, and only gunships cross the sea",
	board("=~=/=S=/=~=", "tank 1 0,0", "gunship 1 0,1", "rifles 1 0,2"),
	function(_, t)
		t.refused("move a1 2,0")
		t.refused("move a3 1,1")
		t.play("move a2 1,1", "move a3 2,2")
	end
)

test(
	"woods hide a unit in fog until an enemy is beside it",
	foggy_board("==W", "scout 1 0,0", "tank 2 2,0"),
	function(game, t)
		t.equal(game:sees(1, t.piece("b1")), false)
		t.play("move a1 1,0")
		t.equal(game:sees(1, t.piece("b1")), true)
	end
)

test("woods hide nothing without fog", board("==W", "scout 1 0,0", "tank 2 2,0"), function(game, t)
	t.equal(game:sees(1, t.piece("b1")), true)
end)

test("an ambush ends a unit's turn", foggy_board("==W=", "tank 1 0,0", "tank 2 2,0"), function(_, t)
	t.play("move a1 3,0")
	t.equal(t.piece("a1").cell.id, "1,0")
	t.refused("fire a1 b1")
end)

test("soldiers see further from a mountain", foggy_board("M====", "rifles 1 0,0", "tank 2 4,0"), function(game, t)
	t.equal(game:sees(1, t.piece("b1")), true)
end)

test("a town sees round it", foggy_board("T==/owner 1 0,0", "tank 2 1,0", "tank 2 2,0"), function(game, t)
	t.equal({ game:sees(1, t.piece("b1")), game:sees(1, t.piece("b2")) }, { true, false })
end)
