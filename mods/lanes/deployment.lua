-- Before round 1, the seats take turns to place a hero that the other cannot see.
local tw = require("@turnwright")
local formation = require("./formation")

local rules = tw.numbers("game")

local deployment = {}

-- The heroes that a seat has not fielded yet. This mod's go by their bare names.
local function available(game, seat)
	local fielded, heroes = {}, {}
	for _, fighter in game:units(seat) do
		fielded[fighter.kind] = true
	end
	for _, kind in game:kinds("unit") do
		if not fielded[kind] and game:definition(kind).post ~= "none" then
			table.insert(heroes, (string.gsub(kind, "^lanes:", "")))
		end
	end
	return heroes
end

local function may_stand(_, seat, _, cell)
	if cell.side == seat then
		return true
	end
	return false, `position {cell.id} is outside seat {seat}'s zone`
end

local function deploy(game, seat, kind, cell)
	local hero = game:spawn(kind, seat, cell)
	if not formation.suits(game, hero.post, cell) then
		game:add_status(hero, "out_of_place")
	end
end

tw.command("deploy", {
	description = "Place a hero on a position of your zone.",
	asked = true,
	secret = true,
	args = { { type = "word", options = available }, { type = "empty", allow = may_stand } },
	apply = deploy,
})

-- The first free position that suits a hero, or else the first that is free.
local function default_position(game, seat, kind)
	local fallback
	for _, cell in formation.positions(game, seat) do
		if not cell.piece and formation.suits(game, game:definition(kind).post, cell) then
			return cell
		end
		fallback = fallback or (if cell.piece then nil else cell)
	end
	return fallback
end

local function deploy_entry(game, seat, entry)
	local kind, position = string.match(entry, "^([^@]*)@?(.*)$")
	local heroes = available(game, seat)
	if not table.find(heroes, kind) then
		error(`team_{seat} cannot field "{kind}"; it can have {table.concat(heroes, ", ")}`, 0)
	end
	local cell = if position == "" then default_position(game, seat, kind) else game:cell(position)
	if not cell or cell.side ~= seat or cell.piece then
		error(`team_{seat} has "{entry}", and that is no free position of its zone`, 0)
	end
	deploy(game, seat, kind, cell)
end

local function deploy_team(game, seat, team)
	if #team > rules.team_size then
		error(`team_{seat} has {#team} heroes, and a team has at most {rules.team_size}`, 0)
	end
	-- Heroes that name their position go first, so that no other takes it.
	for _, with_position in { true, false } do
		for _, entry in team do
			if (string.find(tostring(entry), "@") ~= nil) == with_position then
				deploy_entry(game, seat, tostring(entry))
			end
		end
	end
end

function deployment.begin(game)
	-- A status of the match applies to every piece in it.
	game:add_status(game, "veiled")
	local to_ask = {}
	for seat in game.seats do
		local team, room = game.options[`team_{seat}`], #formation.positions(game, seat)
		if room < rules.team_size then
			error(`seat {seat}'s zone has {room} positions, and a team needs {rules.team_size}`, 0)
		end
		deploy_team(game, seat, team)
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
