-- Damage, range and counterattacks.
local tw = require("@turnwright")
local test = require("@turnwright/test")
local support = require("./support")

local board, wounds = support.board, support.wounds

tw.unit("anvil", { like = "dummy", defense = 30 })

-- Attacker, defender, the defender's terrain, the roll and the damage.
for _, case in
	{
		{ "dummy", "dummy", "P", 0, 15 },
		{ "dummy", "dummy", "P", 10, 17 },
		{ "dummy", "dummy", "P", -1, 14 },
		{ "dummy_sword", "dummy_spear", "P", 0, 19 },
		{ "dummy_spear", "dummy_axe", "F", 0, 15 },
		{ "dummy_axe", "dummy_sword", "H", 0, 13 },
		{ "dummy_spear", "dummy_sword", "P", 0, 15 },
		{ "dummy", "anvil", "P", -10, 1 },
	}
do
	local attacker, defender, terrain, roll, damage = unpack(case)
	local name = `{attacker} against {defender} on {terrain} with a roll of {roll} deals {damage}`
	test(name, board(`P{terrain}`, `{attacker} 1 0,0`, `{defender} 2 1,0`), function(_, t)
		t.dice(roll, 0)
		t.play("attack a1 b1")
		t.equal(wounds(t, "b1"), { damage })
	end)
end

test("a survivor strikes back once", board("PP", "dummy 1 0,0", "dummy 2 1,0"), function(_, t)
	t.dice(0, 10)
	t.play("attack a1 b1")
	t.equal(wounds(t, "a1", "b1"), { 17, 15 })
end)

test("the dead do not strike back, and a rout wins", board("PP", "dummy 1 0,0", "dummy 2 1,0 99"), function(_, t)
	t.play("attack a1 b1")
	t.equal(wounds(t, "a1"), { 0 })
	t.equal(t.result().winners, { 1 })
end)

test("nobody strikes back out of range", board("PPPP", "archer 1 0,0", "dummy 2 2,0", "archer 1 3,0"), function(_, t)
	t.refused("attack a2 b1", "range 2 to 3")
	t.dice(0, 0)
	t.play("attack a1 b1", "end", "attack b1 a2")
	t.equal(wounds(t, "a1", "a2", "b1"), { 0, 17, 11 })
end)

test(
	"range ignores the ground, but walls block sight",
	board("PRHP/WPPP/PPPP", "archer 1 0,0", "dummy 2 3,0", "dummy 2 0,2"),
	function(_, t)
		t.refused("attack a1 b2", "line of sight")
		t.play("attack a1 b1")
	end
)
