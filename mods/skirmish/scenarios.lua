-- How scenarios are set up and won. Their maps and armies are in scenarios.toml.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")

-- The cell that the scenario is about, if there is one. The AI heads for it.
tw.variable("objective", { on = "match", shown = false })

local function set_objective(game)
	local cell = game:cell(game.options.objective)
	if not cell then
		error(`this map has no cell {game.options.objective} for the objective`)
	end
	game:set(game, "objective", cell)
end

tw.victory("rout", tactics.last_team_standing, { name = "the enemy is destroyed" })

tw.scenario("battle", {
	setup = function(game)
		-- A map may bring its own armies.
		if #game:units() == 0 then
			tactics.deploy(game, table.create(#game.seats, game.options.army))
		end
	end,
})

tw.scenario("seize", { setup = set_objective })

tw.victory("seized", function(game)
	local holder = game.objective.piece
	return holder and holder.owner == 1 and { winners = { 1 } }
end, { scenario = "seize", name = "the keep is taken" })

tw.victory("held", function(game)
	return game.round > game.options.deadline and { winners = { 2 } }
end, { scenario = "seize", name = "the keep has held out" })

tw.effect("wave", function(game, wave)
	game:log("More raiders arrive.")
	for _, kind in wave.kinds do
		local cell = tactics.free_cell_near(game, kind, game:cell(wave.at), 3)
		if cell then
			game:spawn(kind, 2, cell)
		end
	end
end)

tw.scenario("survive", {
	setup = function(game)
		for _, wave in game.options.waves do
			game:schedule("wave", { rounds = wave.round, data = wave })
		end
	end,
})

tw.victory("dawn", function(game)
	return game.phase == "round_end" and game.round >= game.options.deadline and { winners = { 1 } }
end, { scenario = "survive", name = "the night is over" })

tw.scenario("escort", { setup = set_objective })

tw.victory("envoy_arrives", function(game)
	for _, piece in game:units(1) do
		if game:is(piece, "envoy") then
			return piece.cell == game.objective and { winners = { 1 } }
		end
	end
	return { winners = { 2 }, reason = "the envoy has fallen" }
end, { scenario = "escort", name = "the envoy is through" })

tw.scenario("melee50", {
	setup = function(game)
		for kind, cells in game.options.ranks do
			for _, name in cells do
				local cell = game:cell(name)
				if
					not (
						cell
						and game:spawn(kind, 1, cell)
						and game:spawn(kind, 2, game:cell(game.width - 1 - cell.x, cell.y))
					)
				then
					error(`this map has no room for a {kind} on {name} and opposite it`)
				end
			end
		end
	end,
})
