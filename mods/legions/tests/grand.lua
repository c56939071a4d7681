-- The rules of stacks.
local tw = require("@turnwright")
local test = require("@turnwright/test")

tw.unit("band", {
	like = "stack",
	count = 10,
	max_hp = 10,
	move = 3,
	damage_min = 2,
	damage_max = 2,
	attack = 10,
	defense = 10,
	speed = 5,
})
tw.unit("vanguard", { like = "band", speed = 9 })
tw.unit("rearguard", { like = "band", speed = 1, defense = 3 })
tw.unit("doubles", { like = "vanguard", blows = 2 })
tw.unit("bows", { like = "vanguard", abilities = { "wait", "defend", "shoot" } })
tw.unit("birds", { like = "vanguard", movement = "flier" })
tw.unit("horses", { like = "vanguard", footprint = { { -1, 0 } } })

local function put(kind, seat, at, count)
	return { kind = kind, seat = seat, at = at, set = { count = count or 10 } }
end

local function field(pieces, map)
	return { like = "grand", setup = false, pieces = pieces, map = map and { text = map } }
end

local function health(t, ...)
	local list = {}
	for _, id in { ... } do
		table.insert(list, t.piece(id).hp)
	end
	return list
end

tw.unit("butt", { like = "band", count = 1, max_hp = 1000, defense = 0 })
for case, row in require("./damage.csv") do
	local kind = "case_" .. string.gsub(string.lower(case), "%W", "_")
	tw.unit(kind, { like = "bows", damage_min = row.damage_min, damage_max = row.damage_max, attack = row.attack })
	-- A shot from ten hexes is whole, and one from eleven is halved.
	local pieces = { put(kind, 1, "0,0", row.count), put("butt", 2, `{10 + row.halved},0`, 1) }
	test(`damage: {case}`, field(pieces), function(game, t)
		t.arrange(function()
			game:add(t.piece("b1"), "defense", row.defense)
		end)
		for _, ends in { { row.damage_min, row.min }, { row.damage_max, row.max } } do
			t.dice(ends[1])
			t.play("shoot a1 b1")
			t.equal(1000 - t.piece("b1").hp, ends[2])
			t.undo()
		end
	end)
end

test(
	"damage comes off the total, and the survivors retaliate",
	field({ put("vanguard", 1, "0,0", 12), put("band", 2, "1,0") }),
	function(_, t)
		t.play("strike a1 b1")
		t.equal(health(t, "a1", "b1"), { 104, 76 })
		t.equal({ t.piece("a1").count, t.piece("b1").count }, { 11, 8 })
		t.equal(t.view(1).panels[2].rows, { "8 × Band b1, top 6/10, has retaliated" })
	end
)

test(
	"a stack retaliates once a round",
	field({ put("vanguard", 1, "0,0"), put("vanguard", 1, "2,0"), put("band", 2, "1,0") }),
	function(_, t)
		t.play("strike a1 b1", "strike a2 b1")
		t.equal(health(t, "a1", "a2", "b1"), { 84, 100, 60 })
		t.play("end", "end", "strike a2 b1")
		t.equal(t.piece("a2").hp, 92)
	end
)

test(
	"the dead do not retaliate",
	field({ put("doubles", 1, "0,0"), put("band", 2, "1,0", 2), put("band", 2, "9,9") }),
	function(game, t)
		t.play("strike a1 b1")
		t.equal({ t.piece("a1").hp, #game:units(2) }, { 100, 1 })
	end
)

test(
	"a double attacker strikes, is struck, and strikes with what is left",
	field({ put("doubles", 1, "0,0"), put("band", 2, "1,0") }),
	function(_, t)
		t.play("strike a1 b1")
		t.equal(health(t, "a1", "b1"), { 100 - 16, 100 - 20 - 18 })
	end
)

test(
	"those that wait act last, slowest first, and cannot wait again",
	field({ put("vanguard", 1, "0,0"), put("band", 2, "9,0"), put("rearguard", 1, "0,4") }),
	function(game, t)
		t.play("wait a1", "wait b1", "end")
		t.equal(game.piece.id, "b1")
		t.refused("wait b1", "once a round")
		t.play("end")
		t.equal({ game.piece.id, game.round, game.piece.points }, { "a1", 1, 3 })
		t.play("end", "wait a1")
	end
)

tw.status("dazed", { turns = 2, ticks = "turn_start" })
test(
	"resuming does not start a turn again",
	field({ put("vanguard", 1, "0,0"), put("band", 2, "9,0") }),
	function(game, t)
		t.arrange(function()
			game:add_status(t.piece("a1"), "dazed")
		end)
		t.play("wait a1", "end")
		t.equal({ game.piece.id, game:status(game.piece, "dazed").turns }, { "a1", 2 })
	end
)

test(
	"defending gives a fifth more defense, at least 1, until the next turn",
	field({ put("vanguard", 1, "0,0"), put("band", 2, "1,0"), put("rearguard", 1, "0,4") }),
	function(_, t)
		t.play("defend a1")
		t.equal(t.piece("a1").defense, 12)
		t.play("strike b1 a1")
		t.equal(t.piece("a1").hp, 81)
		t.play("defend a2")
		t.equal({ t.piece("a1").defense, t.piece("a2").defense }, { 10, 4 })
	end
)

test(
	"a stack that has moved can neither wait nor defend",
	field({ put("vanguard", 1, "0,0"), put("band", 2, "9,0") }),
	function(_, t)
		t.play("move a1 1,0")
		t.refused("wait a1", "after moving")
		t.refused("defend a1", "after moving")
	end
)

test(
	"a shooter beside an enemy cannot shoot, and strikes and retaliates for half",
	field({ put("bows", 1, "0,0"), put("band", 2, "1,0"), put("rearguard", 2, "5,5") }),
	function(_, t)
		t.refused("shoot a1 b2", "beside it")
		t.play("strike a1 b1")
		t.equal(health(t, "a1", "b1"), { 82, 90 })
		t.play("strike b1 a1")
		t.equal(health(t, "a1", "b1"), { 64, 83 })
	end
)

test("a shot is not answered", field({ put("bows", 1, "0,0"), put("bows", 2, "2,0") }), function(_, t)
	t.play("shoot a1 b1")
	t.equal(health(t, "a1", "b1"), { 100, 80 })
end)

test(
	"a long creature holds the hex behind it, and needs both free",
	field({ put("horses", 1, "1,0"), put("horses", 2, "8,0"), put("band", 1, "2,1") }),
	function(game, t)
		t.equal({ game:cell("0,0").piece.id, game:cell("9,0").piece.id }, { "a1", "b1" })
		t.refused("move a1 3,1", "cannot stand")
		t.play("move a1 3,0")
		t.equal({ game:cell("2,0").piece.id, game:cell("1,0").piece == nil }, { "a1", true })
	end
)

test(
	"a long creature strikes with either hex, and the AI knows it",
	field({ put("horses", 1, "6,0"), put("rearguard", 2, "2,0") }, "1 7 hex-even-r\nGGGGGGG"),
	function(_, t)
		t.equal(t.suggest(), "move a1 4,0")
		t.play("move a1 4,0", "strike a1 b1")
	end
)

test(
	"a flier needs only a free destination",
	field({ put("birds", 1, "0,0"), put("band", 2, "2,0") }, "1 5 hex-even-r\nGSGGG"),
	function(_, t)
		t.refused("move a1 1,0", "cannot stand")
		t.refused("move a1 2,0", "is on 2,0")
		t.refused("move a1 4,0", "needs 4 points")
		t.play("move a1 3,0")
	end
)

test(
	"the marshal waits when nothing is in reach, and then advances to the edge of the enemy's reach",
	field({ put("vanguard", 1, "0,0"), put("band", 2, "8,0") }, "1 9 hex-even-r\nGGGGGGGGG"),
	function(_, t)
		t.equal(t.suggest(), "wait a1")
		t.play("wait a1", "end")
		t.equal(t.suggest(), "move a1 2,0")
	end
)

test(
	"the marshal strikes the stack that cannot retaliate",
	field({ put("vanguard", 1, "1,0"), put("band", 2, "0,0"), put("band", 2, "2,0") }),
	function(game, t)
		t.arrange(function()
			game:set(t.piece("b2"), "retaliated_in", 1)
		end)
		t.equal(t.suggest(), "strike a1 b2")
	end
)

test(
	"the marshal defends when it can reach nobody",
	field({ put("vanguard", 1, "0,0"), put("band", 2, "3,0") }, "1 4 hex-even-r\nGGSG"),
	function(_, t)
		t.play("wait a1", "end")
		t.equal(t.suggest(), "defend a1")
	end
)
