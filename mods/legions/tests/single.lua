-- The rules of `square` and `hex`.
local tw = require("@turnwright")
local test = require("@turnwright/test")

tw.unit("pawn", { max_hp = 100, move = 2, damage = 40, attack = 5, defense = 5, speed = 5 })
tw.unit("hare", { like = "pawn", speed = 9 })
tw.unit("snail", { like = "pawn", speed = 1 })
tw.unit("gunner", { like = "pawn", speed = 9, abilities = { "shoot" } })

-- A piece on a cell, with `hp` of its 100 health left.
local function put(kind, seat, at, hp)
	return { kind = kind, seat = seat, at = at, set = { wounds = 100 - (hp or 100) } }
end

local function on(scenario, pieces, map)
	return { like = scenario, setup = false, pieces = pieces, map = map and { text = map } }
end

-- Passes some turns, and returns whose they were.
local function turns(game, t, count)
	local ids = {}
	for _ = 1, count do
		table.insert(ids, game.piece.id)
		t.play("end")
	end
	return table.concat(ids, " ")
end

test(
	"the fastest goes first, then sides alternate, then the lower slot",
	on("square", {
		put("pawn", 1, "0,0"),
		put("pawn", 1, "0,2"),
		put("hare", 1, "0,4"),
		put("pawn", 2, "9,0"),
		put("pawn", 2, "9,2"),
		put("snail", 2, "9,4"),
	}),
	function(game, t)
		t.equal(turns(game, t, 6), "a3 b1 a1 b2 a2 b3")
		t.equal(game.round, 2)
	end
)

test("the attacker wins the first tie", on("hex", { put("pawn", 2, "9,0"), put("pawn", 1, "0,0") }), function(game, t)
	t.equal(turns(game, t, 4), "a1 b1 a1 b1")
end)

test(
	"nobody is skipped when one that has acted dies",
	on("square", { put("hare", 2, "1,0", 1), put("pawn", 1, "0,0"), put("pawn", 2, "9,9"), put("snail", 1, "0,9") }),
	function(game, t)
		t.play("end", "strike a1 b1")
		t.equal(turns(game, t, 2), "b2 a2")
		t.equal(game.round, 2)
	end
)

test(
	"nobody acts twice when one that has yet to act dies",
	on("square", { put("hare", 1, "0,0"), put("pawn", 2, "1,0", 1), put("snail", 2, "9,9") }),
	function(game, t)
		t.play("strike a1 b1")
		t.equal(turns(game, t, 1), "b2")
		t.equal(game.round, 2)
	end
)

test("a side with no creatures loses", on("hex", { put("hare", 1, "0,0"), put("pawn", 2, "1,0", 40) }), function(_, t)
	t.play("strike a1 b1")
	t.equal(t.result().winners, { 1 })
end)

test("sixty rounds are a draw", on("hex", { put("pawn", 1, "0,0"), put("pawn", 2, "9,0") }), function(game, t)
	turns(game, t, 119)
	t.equal(t.result(), nil)
	t.play("end")
	t.equal(t.result().winners, {})
end)

test(
	"on squares a creature moves in four directions and strikes in eight",
	on("square", { put("hare", 1, "3,3"), put("pawn", 2, "5,5"), put("pawn", 2, "6,4") }),
	function(_, t)
		t.refused("move a1 5,4", "needs 3 points")
		t.play("move a1 4,4")
		t.refused("strike a1 b2", "not beside")
		t.play("strike a1 b1")
		t.equal({ t.piece("b1").hp, t.piece("a1").hp }, { 60, 100 })
		t.equal(t.seat(), 2)
	end
)

test(
	"stones and creatures block",
	on("square", { put("hare", 1, "2,0"), put("pawn", 1, "3,0"), put("pawn", 2, "5,0") }, "1 6\nGSGGGG"),
	function(_, t)
		t.equal(t.legal(), { "end" })
	end
)

test(
	"odd rows of hexes are shifted right and one shorter",
	on("hex", { put("hare", 1, "4,1"), put("pawn", 2, "5,2"), put("pawn", 2, "3,2") }),
	function(game, t)
		t.equal({ game.width, game.height, #game:cells() }, { 10, 12, 114 })
		t.equal(game:cell(9, 1), nil)
		t.refused("strike a1 b2", "not beside")
		t.play("strike a1 b1")
	end
)

test("a path over hexes is as short as a flood finds", { like = "hex", seed = 3 }, function(game, t)
	for _, unit in game:units() do
		local cells, costs = game:reach(unit, 200)
		for index, cell in cells do
			if cell ~= unit.cell then
				t.equal(select(2, game:path(unit, cell)), costs[index])
			end
		end
	end
end)

test(
	"a shooter hits any enemy in full, but no friend, and not after moving",
	on("square", { put("gunner", 1, "0,0"), put("snail", 1, "0,5"), put("pawn", 2, "9,11"), put("pawn", 2, "1,1") }),
	function(_, t)
		t.refused("shoot a1 a2", "needs an enemy")
		t.play("move a1 1,0")
		t.refused("shoot a1 b1", "after moving")
		t.undo()
		t.play("shoot a1 b1")
		t.equal(t.piece("b1").hp, 60)
		t.refused("shoot b1 a1", "does not have")
	end
)

-- Damage, attack less defense, and the result.
for index, case in
	{ { 40, 0, 40 }, { 40, 1, 42 }, { 40, 3, 46 }, { 60, 5, 75 }, { 40, -3, 37 }, { 40, -50, 1 }, { 10, 70, 45 } }
do
	local kind = `striker_{index}`
	tw.unit(kind, { like = "hare", damage = case[1], attack = 50 + case[2] })
	test(
		`damage {case[1]} at a lead of {case[2]} is {case[3]}`,
		on("square", { put(kind, 1, "0,0"), put("pawn", 2, "1,0") }),
		function(game, t)
			t.arrange(function()
				game:add(t.piece("b1"), "defense", 45)
			end)
			t.play("strike a1 b1")
			t.equal(100 - t.piece("b1").hp, case[3])
		end
	)
end

-- The hunter's rules. The default AI comes to the same commands, unless `agents` leaves it out.

local function hunts(name, pieces, expected, map, agents)
	for _, agent in agents or { "ai", "legions:hunter" } do
		test(`{agent} {name}`, on("square", pieces, map), function(_, t)
			for _, command in expected do
				t.equal(t.suggest(agent), command)
				t.play(command)
			end
		end)
	end
end

hunts(
	"goes for the enemy that it reaches soonest, however weak another is",
	{ put("hare", 1, "6,0"), put("snail", 2, "0,0", 1), put("snail", 2, "11,0") },
	{ "move a1 8,0", "end" },
	"1 12\nGGGGGGGGGGGG",
	{ "legions:hunter" }
)
hunts(
	"counts the way round stones",
	{ put("hare", 1, "4,0"), put("snail", 2, "6,0"), put("snail", 2, "0,0") },
	{ "move a1 2,0" },
	"4 7\nGGGGGSG\nSSSSGSG\nSSSSGSG\nSSSSGGG"
)
hunts(
	"prefers the enemy in reach that dies in the fewest blows",
	{ put("hare", 1, "4,0"), put("gunner", 2, "5,0"), put("snail", 2, "1,0", 80) },
	{ "move a1 2,0", "strike a1 b2" },
	"1 7\nGGGGGGG",
	{ "legions:hunter" }
)
hunts(
	"then prefers a shooter",
	{ put("hare", 1, "4,0"), put("snail", 2, "5,0", 81), put("gunner", 2, "1,0") },
	{ "move a1 2,0", "strike a1 b2" },
	"1 7\nGGGGGGG"
)
hunts(
	"then prefers the nearest",
	{ put("hare", 1, "4,0"), put("snail", 2, "1,0"), put("snail", 2, "6,0") },
	{ "move a1 5,0", "strike a1 b2" },
	"1 7\nGGGGGGG"
)
hunts(
	"shoots with a shooter",
	{ put("gunner", 1, "0,0"), put("snail", 2, "1,0"), put("snail", 2, "9,9", 30) },
	{ "shoot a1 b2" }
)
hunts("passes with no enemy reachable", { put("hare", 1, "0,0"), put("snail", 2, "4,0") }, { "end" }, "1 5\nGGSGG")

test(
	"the marshal stays out of reach while the armies close, but not for ever",
	on("square", { put("hare", 1, "0,0"), put("snail", 2, "5,0") }, "1 6\nGGGGGG"),
	function(_, t)
		for _ = 1, 4 do
			t.equal(t.suggest(), "end")
			t.play("end", "end")
		end
		t.equal(t.suggest(), "move a1 2,0")
	end
)
