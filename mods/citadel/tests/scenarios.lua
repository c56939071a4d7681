local test = require("@turnwright/test")
local scenarios = require("../scenarios")

for _, scenario in { "ramparts", "beacon", "gatehouse" } do
	test(`with its doors open, {scenario} has no cell that traps a hero`, { like = scenario }, function(game, t)
		t.arrange(function()
			for _, door in game.doors do
				game:set_edge(door.from, door.to, "doorway")
			end
		end)
		local distances = game:distances(t.piece("a1"), t.piece("b1"))
		for _, cell in game:cells() do
			assert(distances[cell], `there is no way out of {cell.id}`)
		end
	end)
end

test("four turns begun on the beacon win", { like = "beacon" }, function(game, t)
	t.arrange(function()
		game:place(t.piece("b1"), game.beacon)
	end)
	while not t.result() do
		t.play("end")
	end
	t.happened("lights flame 4")
	t.equal(t.result().winners, { 2 })
end)

test("the castle falls with its castellan", { like = "gatehouse" }, function(game, t)
	t.arrange(function()
		game:kill(t.piece("b1"))
	end)
	t.equal(t.result().winners, { 1 })
end)

test("the castle holds out to its deadline", { like = "gatehouse" }, function(game, t)
	while not t.result() do
		t.play("end")
	end
	t.equal(t.result().winners, { 2 })
	t.equal(game.round, game.options.deadline + 1)
end)

test("the castellan is marked", { like = "gatehouse" }, function(game, t)
	t.equal(scenarios.marks(game), { { piece = t.piece("b1"), seat = 2, text = "Castellan" } })
end)

test("the beacon shows the score", { like = "beacon" }, function(game, t)
	t.equal(scenarios.marks(game), { { cell = game:cell(2, 2), art = "spark", text = "0 : 0" } })
end)
