local test = require("@turnwright/test")
local find = require("../teams").find

-- Seat 1 has 0 to 5 at the back and 6 to 11 in front; seat 2 has 12 to 17 in front and 18 to 23 at the back.
-- A team's pieces are a1, a2… and b1, b2… in the order given.
local function teams(first, second, map)
	return { map = map, options = { team_1 = first, team_2 = second, auto = false } }
end

local function skip_to(game, t, id)
	while game.piece.id ~= id do
		t.play("end")
	end
end

local function wounded(game)
	local ids = {}
	for _, fighter in game:units() do
		if fighter.wounds > 0 then
			table.insert(ids, fighter.id)
		end
	end
	return ids
end

local TARGETS = { "warden@12", "reaver@13", "mender@18", "archer@19" }

test("deployment is hidden until both sides are complete", {}, function(game, t)
	for index, hero in { "warden", "lancer", "reaver", "herald", "houndmaster", "archer" } do
		t.play(`deploy {hero} {5 + index}`)
		t.equal({ game:sees(2, t.piece("a1")), #t.view(2).pieces }, { false, index - 1 })
		t.play(`deploy {hero} {11 + index}`)
	end
	t.equal({ game.round, #t.view(1).pieces, #t.view(2).pieces }, { 1, 12, 12 })
end)

test("a hero is placed once, on a position of its own zone", {}, function(_, t)
	t.refused("deploy warden 12", "not your side of the field")
	t.refused("deploy hound 6", "not among the options")
	t.play("deploy warden 6", "deploy warden 12")
	t.refused("deploy warden 7", "not among the options")
end)

test("heroes can share a position", {}, function(game, t)
	t.play("deploy warden 6", "deploy warden 12", "deploy lancer 6")
	t.equal(game:pieces_at(game:cell("6")), { t.piece("a1"), t.piece("a2") })
end)

test("a shell hits all heroes of a position", teams({ "bombardier@0" }, { "warden@12", "herald@12" }), function(game, t)
	skip_to(game, t, "a1")
	t.refused("shell a1 13", "no enemy stands there")
	t.refused("shell a1 0", "no enemy stands there")
	t.play("shell a1 12")
	t.equal(wounded(game), { "b1", "b2" })
end)

test("heroes take no hound's room", teams({ "houndmaster@6", "warden@6", "reaver@6" }, { "warden" }), function(game, t)
	t.play("whistle a1")
	t.equal(#game:pieces_at(game:cell("6")), 4)
end)

local OWN = {
	{ id = "ann", hero = "warden", position = 6, max_hp = 300, attack = 40, speed = 20 },
	{ id = 1007, hero = "warden", position = 6, armour = 0 },
}

test("a program's own fighters have its ids and numbers", teams(OWN, { "lancer" }), function(game, t)
	local ann, other = find(game, "ann"), find(game, 1007)
	t.equal({ ann.hp, ann.attack, ann.armour, game.piece }, { 300, 40, 5, ann })
	t.equal({ other.hp, other.armour, other.cell }, { 110, 0, ann.cell })
	t.arrange(function()
		game:kill(other)
	end)
	t.equal({ find(game, 1007), find(game, "nobody") }, {})
end)

test("a hero outside its lane has half its attack", teams({ "lancer@0" }, { "lancer@12" }), function(_, t)
	t.equal({ t.piece("a1").attack, t.piece("b1").attack }, { 11, 22 })
end)

test("fighters act by speed", teams({ "warden@6", "stalker@0" }, { "lancer@12" }), function(game, t)
	t.equal({ game.piece.id, game:upcoming()[1].id, game:upcoming()[2].id }, { "a2", "b1", "a1" })
end)

test("the back lane is struck only once the front is empty", teams({ "herald@6" }, TARGETS), function(game, t)
	t.refused("strike a1 b3", "the front lane shields it")
	t.refused("strike a1 a1", "enemy")
	t.arrange(function()
		game:kill(t.piece("b1"))
		game:kill(t.piece("b2"))
	end)
	t.dice(100)
	t.play("strike a1 b3")
	t.equal(t.piece("b3").wounds, 19 - 1)
end)

for _, case in
	{
		{ "the opposite column", "lancer@7", "impale a1", { "b2", "b4" } },
		{ "the nearest lane", "reaver@6", "sweep a1", { "b1", "b2" } },
		{ "a chosen lane", "archer@0", "volley a1 back", { "b3", "b4" } },
		{ "the weakest enemy", "stalker@0", "ambush a1", { "b4" } },
	}
do
	test(`a skill hits {case[1]}`, teams({ case[2] }, TARGETS), function(game, t)
		skip_to(game, t, "a1")
		t.play(case[3])
		t.equal(wounded(game), case[4])
	end)
end

test("a storm hits three different enemies", teams({ "stormcaller@0" }, TARGETS), function(game, t)
	skip_to(game, t, "a1")
	t.play("storm a1")
	t.equal(#wounded(game), 3)
end)

test(
	"a shell hits a hero and its summons",
	teams({ "bombardier@0" }, { "houndmaster@12", "warden@13" }),
	function(game, t)
		t.play("whistle b1", "end")
		t.equal(#game:pieces_at(game:cell("12")), 2)
		t.dice(100, 100)
		t.play("shell a1 12")
		t.equal(wounded(game), { "b1" })
		t.happened("Hound b3 dies")
	end
)

test("mending goes to the weakest ally", teams({ "mender@0", "warden@6", "archer@1" }, TARGETS), function(game, t)
	skip_to(game, t, "a1")
	t.refused("mend a1", "no ally is hurt")
	t.arrange(function()
		game:damage(t.piece("a2"), 40)
		game:damage(t.piece("a3"), 30)
	end)
	t.play("mend a1")
	t.equal(wounded(game), { "a2" })
end)

test("a rally reaches its own lane", teams({ "herald@6", "lancer@11", "archer@0" }, TARGETS), function(_, t)
	t.play("rally a1")
	t.equal({ t.piece("a2").attack, t.piece("a3").attack }, { 29, 23 })
end)

test("a staggered fighter loses one turn", teams({ "warden@6" }, { "bombardier@18" }), function(game, t)
	t.play("stagger a1 b1")
	t.equal({ game.round, game.piece.id }, { 2, "a1" })
	t.play("end")
	t.equal(game.piece.id, "b1")
end)

test("summons do not keep a side alive", teams({ "warden@6" }, { "houndmaster@12" }), function(game, t)
	t.play("whistle b1")
	t.arrange(function()
		game:damage(t.piece("b1"), t.piece("b1").hp - 1)
	end)
	t.play("strike a1 b1")
	t.equal({ t.result().winners, #game:units(2) }, { { 1 }, 1 })
end)

test("thirty rounds are a draw", teams({ "warden@6" }, { "warden@12" }), function(game, t)
	for _ = 1, 2 * 30 do
		t.play("end")
	end
	t.equal({ game.round, t.result().winners }, { 30, {} })
end)

test("each side can leave the battle to itself", teams({ "herald@6" }, TARGETS), function(game, t)
	t.play("auto")
	t.happened("uses Rally")
	t.refused("rally a1", "not seat 2's")
	t.play("auto")
	t.equal({ t.result().winners, #game:units(1) }, { { 2 }, 0 })
end)

test(
	"a map can have any ids, other lanes and its own columns",
	teams({ "lancer@gate" }, { "warden@40", "reaver@7", "archer@moat" }, "tests/ford.json"),
	function(game, t)
		t.equal(game.seats[2].lanes, { "front", "middle", "back" })
		skip_to(game, t, "a1")
		t.play("impale a1")
		t.equal(wounded(game), { "b2", "b3" })
	end
)

test("a side that fights by itself waits for its cooldowns", teams({ "reaver@6" }, { "warden@12" }), function(_, t)
	t.play("auto")
	t.happened("uses Sweep")
	t.play("end")
	t.happened("Reaver a1 uses Strike")
end)

test("the AI puts its heroes where they belong, and keeps command", {}, function(game, t)
	t.auto(12 + 6)
	for _, fighter in game:units() do
		t.equal(game:has_status(fighter, "out_of_place"), false)
		t.equal(fighter.post == "none" or fighter.cell.piece == fighter, true)
	end
	t.equal({ game.round, game.seats[1].auto, game.seats[2].auto }, { 1, false, false })
end)
