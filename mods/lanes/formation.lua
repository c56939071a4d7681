-- The board as zones, lanes and columns, and the ways of finding fighters by where they stand.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")

local formation = {}

-- What `survey` works out from the map's tags. A position of neither zone has side 0.
tw.variable("side", { on = "cell", default = 0, shown = false })
tw.variable("column", { on = "cell", default = 0, shown = false })
tw.variable("zone", { on = "seat", default = "", shown = false })
-- The names of a seat's lanes, from the front to the back.
tw.variable("lanes", { on = "seat", default = {}, shown = false })

-- Seat 2 has the zone `enemy`, or else the first in the file that is not seat 1's.
local function second_zone(game)
	local cells = game:cells({ zone = "enemy" })
	for _, cell in if #cells > 0 then cells else game:cells() do
		if cell.tags.zone ~= "friendly" then
			return cell.tags.zone
		end
	end
	error("the map has no zone for seat 2", 0)
end

-- Lanes other than `front` and `back` lie between them, in the file's order.
local function survey_zone(game, seat, zone)
	local counts, lanes = {}, {}
	for _, cell in game:cells({ zone = zone }) do
		local lane, column = cell.tags.lane, cell.tags.column
		if column ~= nil and type(column) ~= "number" then
			error(`the \`column\` of position {cell.id} must be a whole number`, 0)
		end
		if not counts[lane] and lane ~= "back" then
			table.insert(lanes, if lane == "front" then 1 else #lanes + 1, lane)
		end
		game:set(cell, "side", seat)
		game:set(cell, "column", column or counts[lane] or 0)
		counts[lane] = (counts[lane] or 0) + 1
	end
	if counts.back then
		table.insert(lanes, "back")
	end
	game:set(seat, "zone", zone)
	game:set(seat, "lanes", lanes)
end

function formation.survey(game)
	for _, cell in game:cells() do
		local zone, lane = cell.tags.zone, cell.tags.lane
		if type(zone) ~= "string" or type(lane) ~= "string" or not string.match(lane, "^%S+$") then
			error(`position {cell.id} needs a \`zone\` and a \`lane\` of one word; lanes is played on a JSON board`, 0)
		end
	end
	survey_zone(game, 1, "friendly")
	survey_zone(game, 2, second_zone(game))
end

function formation.opponent(seat)
	return 3 - seat
end

-- The positions of a seat's zone, or of one of its lanes.
function formation.positions(game, seat, lane)
	return game:cells({ zone = game.seats[seat].zone, lane = lane })
end

-- Whether a position suits a hero with this `post`. Every lane behind the first counts as the back.
function formation.suits(game, post, cell)
	local lanes = game.seats[cell.side].lanes
	return #lanes == 1 or (post == "front") == (cell.tags.lane == lanes[1])
end

local function those(fighters, is_wanted)
	local wanted = {}
	for _, fighter in ipairs(fighters) do
		if is_wanted(fighter) then
			table.insert(wanted, fighter)
		end
	end
	return wanted
end

function formation.heroes(game, seat)
	return those(game:units(seat), function(fighter)
		return fighter.post ~= "none"
	end)
end

function formation.lane(game, seat, lane)
	return game:pieces_at(formation.positions(game, seat, lane))
end

-- The frontmost lane of a seat that has any fighters, and those.
local function nearest_lane(game, seat)
	for _, lane in ipairs(game.seats[seat].lanes) do
		local fighters = formation.lane(game, seat, lane)
		if #fighters > 0 then
			return lane, fighters
		end
	end
	return nil, {}
end

-- The enemies of the frontmost lane that has any.
function formation.exposed(game, user)
	local _, fighters = nearest_lane(game, formation.opponent(user.owner))
	return fighters
end

-- Every fighter, in the order of the positions.
function formation.everyone(game)
	return game:pieces_at(game:cells())
end

-- Whether a blow can reach a fighter, and if not, why.
function formation.is_exposed(game, _, target)
	local own = target.cell.tags.lane
	local nearest = if own == game.seats[target.owner].lanes[1] then own else nearest_lane(game, target.owner)
	if own == nearest then
		return true
	end
	return false, `the {nearest} lane shields it`
end

function formation.opposite(game, user)
	return those(game:enemies(user), function(enemy)
		return enemy.cell.column == user.cell.column
	end)
end

-- The fighter with the smallest share of its health left.
function formation.weakest(fighters)
	return (tactics.least(fighters, function(fighter)
		return fighter.hp / fighter.max_hp
	end))
end

return formation
