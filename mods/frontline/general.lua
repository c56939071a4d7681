-- The AI. The runtime tries each unit's moves and abilities, then each thing that the seat could build.
-- These terms score the result, and ai.toml weighs them.
local tw = require("@turnwright")
local consider = require("@turnwright/considerations")
local tactics = require("@turnwright/tactics")
local combat = require("./combat")
local economy = require("./economy")
local supply = require("./supply")

local numbers = tw.numbers("general")

-- The value in funds of some of a unit's health. A unit that is capturing is worth more.
local function worth(unit, hp)
	return (unit.price + unit.progress * numbers.progress_price) * hp / unit.max_hp
end

local function is_low(unit)
	return supply.is_low(unit, "ammo") or supply.is_low(unit, "fuel")
end

-- The properties that a unit's seat owns, or those that it does not, where no friend stands.
local function properties(game, unit, own)
	return tactics.filter(game:cells(), function(cell)
		local is_wanted = cell.income > 0 and (cell.owner == unit.owner) == own
		return is_wanted and (not cell.piece or cell.piece == unit or cell.piece.owner ~= unit.owner)
	end)
end

-- Where a unit should be heading.
local function goals_of(game, unit, low)
	local goals = {}
	if unit.ammo == 0 or supply.is_low(unit, "fuel") then
		goals = properties(game, unit, true)
	elseif game:has_ability(unit, "supply") and #game:carried(unit) == 0 then
		goals = if #low > 0 then low else economy.factories(game, unit.owner)
	elseif not game:has_ability(unit, "capture") then
		goals = tactics.filter(game:enemies(unit), function(enemy)
			return combat.power(unit, enemy) >= numbers.good_shot
		end)
	end
	return if #goals > 0 then goals else properties(game, unit, false)
end

local function prepare(game, seat, unit)
	if not unit then
		return {}
	end
	local enemies, shots = game:enemies(unit), {}
	for index, enemy in enemies do
		shots[index] = combat.power(enemy, unit) * enemy.hp // enemy.max_hp
	end
	local low = tactics.filter(game:units(seat), is_low)
	local distances = game:distances(unit, goals_of(game, unit, low))
	return { low = low, distances = distances, threat = game:threat(enemies, shots) }
end

local terms = { victory = consider.victory, kills = consider.kills }

-- The value of the health that enemies lose, less that of our own.
function terms.trade(_, plan)
	local sum = 0
	for _, change in plan.changes do
		sum += worth(change.piece, if change.piece.owner == plan.seat then change.hp else -change.hp)
	end
	return sum
end

function terms.advance(_, plan, notes)
	return consider.progress(plan, notes.distances)
end

-- The value of the health that the unit stands to lose where it ends.
function terms.danger(_, plan, notes)
	local unit = plan.piece
	if not (unit and unit.alive and unit.cell) then
		return 0
	end
	local threat = notes.threat[unit.cell] * (100 - unit.cell.cover) / 100
	return -worth(unit, unit.hp * threat / (threat + unit.hp))
end

-- Capture, best without moving, which loses progress. Else keep off our factories and the towns that we want.
function terms.property(game, plan)
	local cell = plan.piece and plan.piece.cell
	if plan.ability == "frontline:capture" then
		return cell.resistance * plan.piece.hp / plan.piece.max_hp * (if cell == plan.from then 2 else 1)
	end
	local is_needed = cell and cell.income > 0 and (cell.owner == plan.seat) == game:is(cell, "factory")
	return if is_needed then -numbers.in_the_way else 0
end

-- Soldiers board when the walk is long. They get off near a property, or when their truck stays put.
function terms.ferry(_, plan, notes)
	if plan.piece and plan.piece.carrier then
		return if (notes.distances[plan.from] or 0) >= numbers.long_walk then 1 else -1
	elseif plan.ability == "turnwright:unload" then
		local walk = notes.distances[plan.args[2]] or math.huge
		return if walk <= numbers.short_walk then 1 - walk / 10 elseif plan.piece.cell == plan.from then 0.05 else -1
	end
	return 0
end

-- How many units are no longer low on supplies.
function terms.resupply(_, plan, notes)
	return if plan.ability == "frontline:supply" then #notes.low - #tactics.filter(notes.low, is_low) else 0
end

-- A kind is wanted for its own sake and for the harm that it could do, and less for each that we have.
function terms.build(game, plan)
	if plan.ability ~= "frontline:build" then
		return 0
	end
	local unit, enemies = plan.target.piece, game:enemies(plan.seat)
	local appeal = numbers.appeal[plan.args[2]] or 0
	for _, enemy in enemies do
		appeal += worth(enemy, math.min(enemy.hp, combat.power(unit, enemy))) / #enemies
	end
	local alike = tactics.filter(game:pieces(plan.seat), function(other)
		return other.kind == unit.kind
	end)
	return appeal / #alike - numbers.least_appeal
end

tw.ai("general", {
	prepare = prepare,
	terms = terms,
	-- Artillery fires before others close in, and trucks wait for their passengers.
	priority = function(_, unit)
		return unit.range * 1000 + unit.price
	end,
})

-- How a seat stands, for `hard`: its share of all funds, armies and some turns of income.
local function evaluate(game, seat)
	local own, all = 0, 0
	for other, state in game.seats do
		local wealth = state.funds + economy.income(game, other) * numbers.turns_of_income
		for _, unit in game:pieces(other) do
			wealth += worth(unit, unit.hp)
		end
		own += if other == seat then wealth else 0
		all += wealth
	end
	return own / math.max(1, all)
end

return { evaluate = evaluate }
