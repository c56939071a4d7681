local test = require("@turnwright/test")

local row = {
	map = { text = "1 9\nPPPPPPPPP" },
	pieces = {
		{ kind = "skirmish:mage", seat = 1, at = "0,0" },
		{ kind = "skirmish:spearman", seat = 1, at = "3,0" },
		{ kind = "skirmish:rider", seat = 2, at = "2,0" },
		{ kind = "skirmish:rider", seat = 2, at = "4,0" },
		{ kind = "skirmish:rider", seat = 2, at = "8,0" },
	},
}

test("it jumps over allies, weakens, and stops at a gap", row, function(_, t)
	local power = t.piece("a1").attack
	t.dice(0)
	t.play("chain_lightning a1 b1")
	t.equal({ t.piece("b1").wounds, t.piece("b2").wounds }, { power, power * 70 // 100 })
	t.equal({ t.piece("a2").wounds, t.piece("b3").wounds }, { 0, 0 })
end)

test("it jumps on from one that it kills", row, function(game, t)
	t.arrange(function()
		game:damage(t.piece("b1"), t.piece("b1").hp - 1)
	end)
	t.play("chain_lightning a1 b1")
	t.equal(t.piece("b1"), nil)
	t.equal(t.piece("b2").wounds > 0, true)
end)

test("the forecast shows the jump", row, function(_, t)
	t.equal(t.forecast("chain_lightning a1 b1").b2.most < 0, true)
end)
