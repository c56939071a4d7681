-- Another way to win: hold the shrine at the start of enough of your turns.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")

tw.terrain("shrine", {
	description = "Exposed. A seat that starts its turn with a unit here and no enemy within two cells gains favour.",
	glyph = "Ω",
	colour = "#6b5a8c",
	cost = 1,
	damage_taken = 130,
})

tw.variable("favour", { on = "seat", default = 0 })
tw.patch("skirmish:game", { score = "favour" })

-- The free cell to which the army that is furthest away has the shortest walk.
local function fairest_cell(game)
	local walks = {}
	for seat in game.seats do
		local army = game:units(seat)
		walks[seat] = game:distances(army[1], army)
	end
	return tactics.least(game:cells(), function(cell)
		local longest = if cell.piece then math.huge else 0
		for _, walk in walks do
			longest = math.max(longest, walk[cell] or math.huge)
		end
		return longest
	end)
end

tw.patch("skirmish:battle", {
	description = "Destroy the enemy army, or start enough turns on the shrine.",
	options = { favour = 3 },
	setup = {
		wrap = function(previous, game)
			previous(game)
			local cell = fairest_cell(game)
			if not cell then
				error("the map has no free cell for the shrine that every army can reach")
			end
			game:set_terrain(cell, "shrine")
			game:set(game, "objective", cell)
		end,
	},
})

local function is_contested(game, holder)
	for _, enemy in game:enemies(holder) do
		if game:distance(holder, enemy) <= 2 then
			return true
		end
	end
	return false
end

tw.on("turn_start", function(game, event)
	local holder = game.objective and game.objective.piece
	if holder and holder.owner == event.seat and not is_contested(game, holder) then
		local seat = game.seats[event.seat]
		game:add(seat, "favour", 1)
		game:log(`{holder} keeps the shrine: {seat.favour} of {game.options.favour} favour.`)
	end
end, { scenario = "skirmish:battle" })

tw.victory("blessed", function(game)
	for _, seat in game.seats do
		if seat.favour >= game.options.favour then
			return { winners = seat.team }
		end
	end
	return nil
end, { scenario = "skirmish:battle", name = "the shrine is held" })

tw.patch("skirmish:tactician", {
	weights = { shrine = 120 },
	terms = {
		shrine = function(game, plan)
			local cell = plan.piece and plan.piece.cell
			return if cell and game:is(cell, "shrine") then 1 else 0
		end,
	},
})
