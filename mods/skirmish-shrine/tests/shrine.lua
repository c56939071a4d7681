local tactics = require("@turnwright/tactics")
local test = require("@turnwright/test")

local function row(terrain, ...)
	local pieces = {}
	for _, piece in { ... } do
		table.insert(pieces, { kind = piece[1], seat = piece[2], at = `{piece[3]},0` })
	end
	return { map = { text = `1 {#terrain}\n{terrain}` }, pieces = pieces }
end

test("each army gains a monk", { like = "skirmish:battle" }, function(game, t)
	t.equal({ game:is(t.piece("a8"), "monk"), game:is(t.piece("b8"), "monk") }, { true, true })
end)

test(
	"a monk changes places with an ally, but not into a river",
	row("RPPPP", { "monk", 1, 1 }, { "skirmish:drake", 1, 0 }, { "skirmish:mage", 1, 3 }, { "skirmish:wolf", 2, 4 }),
	function(_, t)
		t.refused("relieve a1 a2", "river")
		t.play("relieve a1 a3")
		t.equal({ t.piece("a1").cell.id, t.piece("a3").cell.id }, { "3,0", "1,0" })
	end
)

for seat, damage in { 14, 10 } do
	test(
		`with a piece of seat {seat} behind the defender, an attack deals {damage}`,
		row("PPP", { "monk", 1, 0 }, { "monk", 2, 1 }, { "monk", seat, 2 }),
		function(_, t)
			t.dice(0, 0)
			t.play("attack a1 b1")
			t.equal({ t.piece("b1").wounds, t.piece("a1").wounds, t.piece("a1").attack }, { damage, 10, 15 })
		end
	)
end

local function occupy(game, t)
	t.equal(game:is(game.objective, "shrine"), true)
	t.arrange(function()
		game:place(t.piece("b8"), game.objective)
	end)
end

test("starting three turns on the shrine wins", { like = "skirmish:battle" }, function(game, t)
	occupy(game, t)
	t.arrange(function()
		for _, enemy in game:units(1) do
			if game:distance(enemy, game.objective) <= 2 then
				game:remove(enemy)
			end
		end
	end)
	t.play("end", "end", "end", "end")
	t.equal({ game.seats[1].favour, game.seats[2].favour, t.result() == nil }, { 0, 2, true })
	t.play("end")
	t.equal(t.result().winners, { 2 })
end)

test("an enemy nearby denies the favour", { like = "skirmish:battle" }, function(game, t)
	occupy(game, t)
	t.arrange(function()
		game:place(t.piece("a8"), tactics.free_cell_near(game, "monk", game.objective, 2))
	end)
	t.play("end")
	t.equal(game.seats[2].favour, 0)
end)
