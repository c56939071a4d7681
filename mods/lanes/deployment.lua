-- Before round 1, the seats take turns to place a hero that the other cannot see.
local tw = require("@turnwright")
local formation = require("./formation")
local teams = require("./teams")

local rules = tw.numbers("game")

local deployment = {}

local function may_stand(game, seat, kind, cell)
	if cell.side ~= seat then
		return false, "that is not your side of the field"
	end
	-- An add-on's hero may be solid.
	return game:fits(kind, cell, seat), "there is no room for that hero there"
end

tw.command("deploy", {
	description = "Place a hero on a position of your zone.",
	asked = true,
	secret = true,
	args = { { type = "word", options = teams.available }, { type = "cell", allow = may_stand } },
	apply = teams.field,
})

function deployment.begin(game)
	-- A status of the match applies to every piece in it.
	game:add_status(game, "veiled")
	local to_ask = {}
	for seat in game.seats do
		if #formation.positions(game, seat) == 0 then
			error(`seat {seat}'s zone has no position`, 0)
		end
		teams.field_given(game, seat)
		if #game:units(seat) == 0 then
			table.insert(to_ask, seat)
		end
	end
	for number = 1, rules.team_size do
		for _, seat in to_ask do
			game:ask(seat, "deploy", { prompt = `Place hero {number} of {rules.team_size}.` })
		end
	end
	game:after("unveil")
end

tw.event("revealed", { text = "Seat {seat} fields {piece} on {cell}." })

tw.effect("unveil", function(game)
	game:remove_status(game, "veiled")
	for _, fighter in game:units() do
		game:emit("revealed", { seat = fighter.owner, piece = fighter, cell = fighter.cell })
	end
end)

return deployment
