-- Putting heroes on the board, and reading the teams that the options give. An entry of a team is "hero",
-- "hero@position", or a program's own fighter: { id = …, hero = …, position = …, attack = …, … }.
local tw = require("@turnwright")
local formation = require("./formation")

local rules = tw.numbers("game")

local STATS = { "max_hp", "attack", "armour", "speed" }
local KEYS = { "id", "hero", "position", table.unpack(STATS) }

-- The piece of each fighter that was given with an id, by that id as text.
tw.variable("fighters", { on = "match", default = {}, shown = false })

local teams = {}

-- The fighter that was given with an id, while it lives.
function teams.find(game, id)
	return game.fighters[tostring(id)]
end

-- The kinds of hero, but for those in a set. This mod's go by their bare names.
local function heroes_except(game, left_out)
	local heroes = {}
	for _, kind in game:kinds("unit") do
		if not left_out[kind] and game:definition(kind).post ~= "none" then
			table.insert(heroes, (string.gsub(kind, "^lanes:", "")))
		end
	end
	return heroes
end

-- The heroes that a seat has not fielded yet.
function teams.available(game, seat)
	local fielded = {}
	for _, fighter in game:units(seat) do
		fielded[fighter.kind] = true
	end
	return heroes_except(game, fielded)
end

function teams.field(game, seat, kind, cell)
	local hero = game:spawn(kind, seat, cell)
	if not hero then
		error(`"{kind}" is solid, and finds no room on position {cell.id}`, 0)
	end
	if not formation.suits(game, hero.post, cell) then
		game:add_status(hero, "out_of_place")
	end
	return hero
end

-- The first free position that suits a hero, or else the first that is free, or else the first.
local function default_position(game, seat, kind)
	local positions, free = formation.positions(game, seat), nil
	for _, cell in positions do
		if not cell.piece and formation.suits(game, game:definition(kind).post, cell) then
			return cell
		end
		free = free or (if cell.piece then nil else cell)
	end
	return free or positions[1]
end

local function read_entry(team, entry)
	if type(entry) ~= "table" then
		local hero, position = string.match(tostring(entry), "^([^@]*)@?(.*)$")
		return { hero = hero, position = if position == "" then nil else position }
	end
	for key, value in entry do
		local least = if key == "max_hp" then 1 else 0
		if not table.find(KEYS, key) then
			error(`{team} has a fighter with "{key}"; a fighter can have {table.concat(KEYS, ", ")}`, 0)
		elseif table.find(STATS, key) and (type(value) ~= "number" or value < least) then
			error(`{team} has a fighter whose {key} is not a whole number from {least}`, 0)
		elseif type(value) ~= "string" and type(value) ~= "number" then
			error(`{team} has a fighter whose {key} is neither text nor a number`, 0)
		end
	end
	return entry
end

local function note_id(game, id, hero)
	if teams.find(game, id) then
		error(`two fighters have the id "{id}"`, 0)
	end
	local fighters = table.clone(game.fighters)
	fighters[tostring(id)] = hero
	game:set(game, "fighters", fighters)
end

local function field_entry(game, seat, entry)
	-- Fighters with ids of their own can be told apart, so several may be the same hero.
	local heroes = if entry.id then heroes_except(game, {}) else teams.available(game, seat)
	if not table.find(heroes, entry.hero) then
		error(`team_{seat} cannot field "{entry.hero}"; it can have {table.concat(heroes, ", ")}`, 0)
	end
	local cell = if entry.position
		then game:cell(tostring(entry.position))
		else default_position(game, seat, entry.hero)
	if not cell or cell.side ~= seat then
		error(`team_{seat} has "{entry.hero}" on {entry.position}, and that is no position of its zone`, 0)
	end
	local hero, usual = teams.field(game, seat, entry.hero, cell), game:definition(entry.hero)
	for _, stat in STATS do
		if entry[stat] then
			game:add(hero, stat, entry[stat] - usual[stat])
		end
	end
	if entry.id then
		note_id(game, entry.id, hero)
	end
end

function teams.field_given(game, seat)
	local name, entries = `team_{seat}`, {}
	for index, entry in game.options[name] do
		entries[index] = read_entry(name, entry)
	end
	if #entries > rules.team_size then
		error(`{name} has {#entries} heroes, and a team has at most {rules.team_size}`, 0)
	end
	-- Heroes that name their position go first, so that the others leave it to them.
	for _, with_position in { true, false } do
		for _, entry in entries do
			if (entry.position ~= nil) == with_position then
				field_entry(game, seat, entry)
			end
		end
	end
end

return teams
