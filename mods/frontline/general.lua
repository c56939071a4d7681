-- The AI. The runtime tries every move and ability of a unit, and then everything that the seat could build.
-- These terms score the result, and ai.toml weighs them.
local tw = require("@turnwright")
local consider = require("@turnwright/considerations")
local tactics = require("@turnwright/tactics")
local combat = require("./combat")
local economy = require("./economy")
local supply = require("./supply")

local numbers = tw.numbers("general")

local function worth(unit)
	return unit.price * unit.hp / unit.max_hp
end

local function is_low(unit)
	return supply.is_low(unit, "ammo") or supply.is_low(unit, "fuel")
end

-- The properties that a unit could head for, of its own seat or not, and with no friend in the way.
local function properties(game, unit, own)
	return tactics.filter(game:cells(), function(cell)
		if cell.income == 0 or (cell.owner == unit.owner) ~= own then
			return false
		end
		local holder = cell.piece
		return not holder or holder == unit or holder.owner ~= unit.owner
	end)
end

local function goals_of(game, unit)
	local goals
	if game:has_ability(unit, "capture") or #game:carried(unit) > 0 then
		goals = properties(game, unit, false)
	elseif unit.range == 0 then
		goals = tactics.filter(game:units(unit.owner), is_low)
		goals = if #goals > 0 then goals else economy.factories(game, unit.owner)
	elseif unit.ammo == 0 or supply.is_low(unit, "fuel") then
		goals = properties(game, unit, true)
	else
		goals = tactics.filter(game:enemies(unit), function(enemy)
			return combat.power(unit, enemy) >= numbers.good_shot
		end)
	end
	return if #goals > 0 then goals else properties(game, unit, false)
end

local function prepare(game, _, unit)
	if not unit then
		return {}
	end
	local enemies, shots = game:enemies(unit), {}
	for index, enemy in enemies do
		shots[index] = combat.power(enemy, unit) * enemy.hp // enemy.max_hp
	end
	local goals = goals_of(game, unit)
	return { distances = game:distances(unit, goals), threat = game:threat(enemies, shots) }
end

local terms = { victory = consider.victory }

-- The price of the health that enemies lose, less that of our own. Stopping a capture counts for more.
function terms.trade(_, plan)
	local sum = 0
	for _, change in plan.changes do
		local unit = change.piece
		local value = (unit.price + unit.progress * numbers.capturer_price) * change.hp / unit.max_hp
		sum += if unit.owner == plan.seat then value else -value
	end
	return sum
end

function terms.capture(_, plan)
	return plan.ability == "frontline:capture" and plan.piece.cell.income * (if plan.piece.cell == plan.from then 2 else 1) or 0
end

function terms.advance(_, plan, notes)
	return consider.progress(plan, notes.distances)
end

-- The price of the health that the unit stands to lose where it ends.
function terms.danger(_, plan, notes)
	local unit = plan.piece
	if not (unit and unit.alive and unit.cell) then
		return 0
	end
	local threat = notes.threat[unit.cell] * (100 - unit.cell.cover) / 100
	return -worth(unit) * threat / (threat + unit.hp)
end

-- Our factories must stay free to build, and other properties for our soldiers to capture.
function terms.in_the_way(game, plan)
	local cell = plan.piece and plan.piece.cell
	if not cell or cell.income == 0 or plan.ability == "frontline:capture" then
		return 0
	end
	return if cell.owner ~= plan.seat or game:is(cell, "factory") then -1 else 0
end

-- Soldiers board when the walk is long, and get off near a property, or when their truck can get no nearer.
function terms.ferry(_, plan, notes)
	local unit = plan.piece
	if unit and unit.carrier then
		return if (notes.distances[plan.from] or 0) >= numbers.long_walk then 1 else -1
	elseif plan.args and plan.ability ~= "frontline:build" then
		local distance = notes.distances[plan.args[2]] or math.huge
		return if distance <= numbers.short_walk then 1 - distance / 10 elseif unit.cell == plan.from then 0.1 else -1
	end
	return 0
end

function terms.resupply(game, plan, notes)
	return if plan.ability == "frontline:supply" then 1 else 0
end

-- A kind is wanted for its own sake and for the harm that it could do, and less for each that we have.
function terms.build(game, plan)
	if plan.ability ~= "frontline:build" then
		return 0
	end
	local unit, enemies = plan.target.piece, game:enemies(plan.seat)
	local appeal = numbers.appeal[plan.args[2]] or 0
	for _, enemy in enemies do
		appeal += worth(enemy) * combat.power(unit, enemy) / enemy.max_hp / #enemies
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
	local own, all = 0, 1
	for other, state in game.seats do
		local wealth = state.funds + economy.income(game, other) * numbers.turns_of_income
		for _, unit in game:pieces(other) do
			wealth += worth(unit) + unit.progress * numbers.capturer_price
		end
		own += if other == seat then wealth else 0
		all += wealth
	end
	return own / all
end

return { evaluate = evaluate }
