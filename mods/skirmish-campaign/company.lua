-- The player's company: what it takes from one scenario to the next, and how it comes onto the board.
local tw = require("@turnwright")
local deployment = require("@turnwright/deployment")
local equipment = require("@turnwright/equipment")
local tactics = require("@turnwright/tactics")
local experience = require("./experience")
local old_saves = require("./old_saves")
local people = require("./people.toml")
local story = require("./story")

deployment.declare()
tw.variable("silver", { on = "seat", default = 0 })

local company = {}

-- The veterans, with those who stayed behind.
function company.members(game)
	local members = {}
	for _, piece in game:pieces(1) do
		if game:has_status(piece, "veteran") then
			table.insert(members, piece)
		end
	end
	return members
end

-- The `carry` for the next scenario.
function company.baggage(game)
	return {
		members = company.members(game),
		spares = equipment.spares(game, 1),
		silver = game.seats[1].silver + game.options.pay,
	}
end

-- An add-on's company can have two of a kind.
local function is_taken(game, name)
	for _, member in company.members(game) do
		if member.own_name == name then
			return true
		end
	end
	return false
end

-- Makes a unit a veteran, with the name for one who joins in a chapter.
local function enlist(game, unit, chapter)
	if not game:has_status(unit, "veteran") then
		game:add_status(unit, "veteran")
	end
	local person = people[unit.kind]
	if person and not unit.own_name and not is_taken(game, person.names[chapter]) then
		game:set(unit, "own_name", person.names[chapter])
		game:set(unit, "portrait", if chapter == 1 then person.portrait else nil)
	end
end

-- Sets aside all that was carried here, and returns the members. A scenario that is started by
-- itself gets the company of its options.
function company.unpack(game)
	local carry = old_saves.upgrade(game.carry) or { members = {}, spares = {}, silver = game.options.silver or 0 }
	game:set(1, "silver", carry.silver)
	for _, record in carry.members do
		local unit = game:spawn(record, 1, false)
		-- A member from an old save has no name yet, and not the levels for its experience.
		enlist(game, unit, 1)
		experience.grant(game, unit, 0)
	end
	for _, record in carry.spares do
		game:spawn(record, 1, false)
	end
	for _, kind in if game.carry then {} else game.options.company do
		local unit = game:spawn(kind, 1, false)
		enlist(game, unit, 1)
		experience.grant(game, unit, game.options.experience)
	end
	return company.members(game)
end

-- The members in the order of the option `company`, with novices in place of the fallen, and then the recruits.
local function fill_ranks(game, survivors, chapter)
	local ranks, others = {}, table.clone(survivors)
	for place, kind in game.options.company do
		for index, survivor in others do
			if game:is(survivor, kind) then
				ranks[place] = table.remove(others, index)
				break
			end
		end
		if not ranks[place] then
			ranks[place] = game:spawn(kind, 1, false)
			enlist(game, ranks[place], chapter)
		end
	end
	return table.move(others, 1, #others, #ranks + 1, ranks)
end

-- Brings the company onto the board. After a camp, the player says who goes and where.
function company.muster(game, chapter)
	local members = fill_ranks(game, company.unpack(game), chapter)
	local cells = {}
	for place, name in game.options.camp do
		cells[place] = game:cell(name) or error(`this map has no cell {name} for the camp`)
	end
	if game.carry and game.carry.has_camped then
		local limit = game.options.limit or #cells
		local wardens = tactics.filter(members, function(member)
			return game:is(member, "warden")
		end)
		deployment.place(game, deployment.pick(game, 1, members, { required = wardens, limit = limit }), cells)
	else
		deployment.line_up(game, table.move(members, 1, game.options.limit or #members, 1, {}), cells)
	end
end

tw.ability("recruit", {
	allow = function(_, _, stranger)
		return stranger.category == "unit" and stranger.owner == nil, "only a unit on nobody's side can be recruited"
	end,
	apply = function(game, warden, stranger)
		story.tell(game, "recruited")
		game:transform(stranger, { owner = warden.owner })
		enlist(game, stranger, 1)
	end,
})

-- A panel with a row for each member.
function company.panel(game)
	local rows = { `{game.seats[1].silver} silver` }
	for _, unit in company.members(game) do
		local row = {
			{ shape = "chip", piece = unit, art = unit.portrait or unit.kind, text = game:definition(unit.kind).name },
			{ shape = "chip", text = unit.name },
			{ shape = "chip", text = `level {unit.level}, {unit.experience} experience` },
		}
		for _, item in game:carried(unit) do
			table.insert(row, { shape = "chip", art = item.kind, text = item.name, badge = item.equipment_uses })
		end
		table.insert(rows, row)
	end
	return { title = "The company", rows = rows }
end

tw.patch("skirmish:game", {
	panels = function(game)
		return if #company.members(game) > 0 then { company.panel(game) } else {}
	end,
})

return company
