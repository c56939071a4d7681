-- Each ability and status. The dice are forced to 0, so a blow is attack × power less defense.
local test = require("@turnwright/test")
local support = require("./support")

local board, wounds = support.board, support.wounds

test("bash stuns for one turn, and has a cooldown", board("PPP", "swordsman 1 0,0", "dummy 2 1,0"), function(game, t)
	t.dice(0)
	t.play("bash a1 b1", "end")
	t.equal(wounds(t, "a1", "b1"), { 0, 6 })
	t.equal(t.legal(), { "end" })
	t.play("end")
	t.equal(game:has_status(t.piece("b1"), "stunned"), false)
	t.refused("bash a1 b1", "ready in round 5")
end)

test("the stunned do not strike back", board("PPP", "swordsman 1 0,0", "dummy 2 1,0", "dummy 1 2,0"), function(_, t)
	t.play("bash a1 b1", "attack a2 b1")
	t.equal(wounds(t, "a2"), { 0 })
end)

test(
	"pierce strikes a line of two",
	board("PPPP", "spearman 1 0,0", "dummy 2 1,0", "dummy 2 2,0", "dummy 2 3,0"),
	function(_, t)
		t.dice(0, 0)
		t.play("pierce a1 b1")
		t.equal(wounds(t, "a1", "b1", "b2", "b3"), { 0, 10, 10, 0 })
	end
)

test(
	"whirl strikes friend and foe beside it",
	board("PPP/PPP", "axeman 1 1,0", "dummy 1 0,0", "dummy 2 2,0", "dummy 2 2,1"),
	function(_, t)
		t.dice(0, 0)
		t.play("whirl a1")
		t.equal(wounds(t, "a1", "a2", "b1", "b2"), { 0, 11, 11, 0 })
	end
)

test("shove pushes two cells", board("PPPPP", "guardian 1 0,0", "dummy 2 1,0"), function(_, t)
	t.dice(0)
	t.play("shove a1 b1")
	t.equal({ t.piece("b1").cell.id, t.piece("b1").wounds }, { "3,0", 5 })
end)

test("a shove that is stopped hurts more", board("PPPWP", "guardian 1 0,0", "dummy 2 1,0"), function(_, t)
	t.dice(0)
	t.play("shove a1 b1")
	t.equal({ t.piece("b1").cell.id, t.piece("b1").wounds }, { "2,0", 10 })
end)

test("poison bites on three turns", board("PPP", "archer 1 0,0", "dummy 2 2,0"), function(_, t)
	t.dice(0)
	t.play("venom_arrow a1 b1")
	for _, expected in { 10, 13, 16, 16 } do
		t.play("end")
		t.equal(wounds(t, "b1"), { expected })
		t.play("end")
	end
end)

test(
	"a status is renewed, not doubled",
	board("PPPPP", "archer 1 0,0", "archer 1 4,0", "dummy 2 2,0"),
	function(game, t)
		t.dice(0, 0)
		t.play("venom_arrow a1 b1", "end", "end")
		t.equal(game:status(t.piece("b1"), "poisoned").turns, 2)
		t.play("venom_arrow a2 b1", "end")
		t.equal({ game:status(t.piece("b1"), "poisoned").turns, t.piece("b1").wounds }, { 3, 20 })
	end
)

test(
	"fireball bursts, and burns the forest",
	board("PPFPP", "mage 1 0,0", "dummy 1 1,0", "dummy 2 2,0", "dummy 2 4,0"),
	function(game, t)
		t.dice(0, 0)
		t.play("fireball a1 2,0")
		t.equal(wounds(t, "a2", "b1", "b2"), { 8, 6, 0 })
		t.equal(game:cell("2,0").terrain, "skirmish:plain")
	end
)

test(
	"breath widens in a cone",
	board("PPPP/PPPP/PPPP", "drake 1 0,1", "dummy 2 3,1", "dummy 2 2,0", "dummy 2 0,0"),
	function(_, t)
		t.dice(0, 0)
		t.play("breath a1 1,1")
		t.equal(wounds(t, "b1", "b2", "b3"), { 8, 8, 0 })
	end
)

test(
	"heal mends and cures, but only the hurt",
	board("PPPPP", "cleric 1 0,0", "dummy 1 2,0 20", "dummy 2 4,0"),
	function(game, t)
		t.arrange(function()
			game:add_status(t.piece("a2"), "poisoned")
		end)
		t.refused("heal a1 a1", "needs no healing")
		t.play("heal a1 a2")
		t.equal({ t.piece("a2").wounds, game:has_status(t.piece("a2"), "poisoned") }, { 8, false })
	end
)

test("a summoned wolf acts from the next round", board("RPPPP", "druid 1 1,0", "dummy 2 4,0"), function(_, t)
	t.refused("call_wolf a1 0,0", "cannot stand")
	t.play("call_wolf a1 2,0")
	t.equal({ t.piece("a2").kind, t.piece("a2").ready }, { "skirmish:wolf", false })
	t.play("end", "end", "move a2 3,0")
end)

test("grow makes forest, and roots an enemy there", board("PHPP", "druid 1 0,0", "mage 2 2,0"), function(game, t)
	t.refused("grow a1 1,0", "only on a plain")
	t.play("grow a1 2,0", "end")
	t.equal(game:cell("2,0").terrain, "skirmish:forest")
	t.refused("move b1 3,0", "Rooted")
	t.play("attack b1 a1", "end", "end", "move b1 3,0")
end)

test(
	"leadership helps allies within two cells",
	board("PPPPP", "captain 1 1,0", "dummy 1 3,0", "dummy 2 0,0"),
	function(_, t)
		t.equal({ t.piece("a1").attack, t.piece("a2").attack, t.piece("b1").attack }, { 16, 22, 20 })
		t.play("move a2 4,0")
		t.equal(t.piece("a2").attack, 20)
	end
)

test(
	"thorns answer blows from beside, once",
	board("PPPP", "guardian 1 0,0", "guardian 2 1,0", "archer 1 3,0"),
	function(_, t)
		t.dice(0, 0, 0)
		t.play("attack a1 b1", "attack a2 b1")
		t.equal(wounds(t, "a1", "a2", "b1"), { 6 + 3, 0, 6 + 3 + 7 })
	end
)

test("a hurt axeman is enraged through his next turn", board("PP", "dummy 1 0,0", "axeman 2 1,0"), function(_, t)
	t.play("attack a1 b1", "end")
	t.equal(t.piece("b1").attack, 22)
	t.play("end")
	t.equal(t.piece("b1").attack, 18)
end)

test("a status skips the turn in which it is applied", board("PP", "axeman 1 0,0", "dummy 2 1,0"), function(game, t)
	t.play("attack a1 b1", "end", "end")
	t.equal(game:has_status(t.piece("a1"), "enraged"), true)
	t.play("end")
	t.equal(game:has_status(t.piece("a1"), "enraged"), false)
end)
