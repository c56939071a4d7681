-- The AI. The runtime tries every cell, ability and target of a hero; these terms score the result, and
-- ai.toml weighs them. Backs, cover and falls need no term, because `damage` measures what a blow really did.
local tw = require("@turnwright")
local consider = require("@turnwright/considerations")
local scenarios = require("./scenarios")

local numbers = tw.numbers("captain")

local function is_late(game)
	return game.round > numbers.patience
end

-- The free cells beside some enemies. Their own cells would not do: no blow goes through a portal.
local function cells_beside(game, hero, enemies)
	local cells = {}
	for _, enemy in enemies do
		for _, cell in game:neighbours(enemy) do
			if game:in_sight(cell, enemy) and game:fits(hero, cell) then
				table.insert(cells, cell)
			end
		end
	end
	return cells
end

-- Returns a function that gives the cost of walking from a cell to the nearest goal. `game:distances` knows
-- stairs, ledges and portals, but stops at a shut door. So each door that is a short cut is one more goal.
local function route_to(game, hero, goals)
	-- Heroes that are in the way soon move on, unless the match has stalled.
	local options = { around_pieces = is_late(game) }
	local legs = { { distances = game:distances(hero, goals, options), rest = 0 } }
	local function cost_from(cell)
		local least = numbers.no_way
		for _, leg in legs do
			least = math.min(least, (leg.distances[cell] or numbers.no_way) + leg.rest)
		end
		return least
	end
	for _ = 1, numbers.doors_ahead do
		for _, door in game.doors do
			local rest = cost_from(door.to) + numbers.door_cost
			if game:edge(door.from, door.to) == "citadel:door" and rest < cost_from(door.from) then
				table.insert(legs, { distances = game:distances(hero, door.from, options), rest = rest })
			end
		end
	end
	return cost_from
end

-- The damage that enemies could deal to a hero on each cell, in their next turns.
local function threat_to(game, hero, enemies)
	local blows = {}
	for index, enemy in enemies do
		blows[index] = math.max(1, enemy.attack - hero.defense)
	end
	return game:threat(enemies, blows)
end

local function prepare(game, seat, hero)
	local enemies = game:enemies(seat)
	local castellan = scenarios.find_castellan(game)
	local quarry = castellan and castellan.owner ~= seat and castellan
	return {
		enemies = enemies,
		quarry = quarry,
		cost_from = route_to(game, hero, game.beacon or quarry or cells_beside(game, hero, enemies)),
		threat = threat_to(game, hero, enemies),
	}
end

local terms = {
	damage = consider.damage,
	health = consider.health,
	kills = consider.kills,
	focus = consider.focus,
	statuses = consider.statuses,
	victory = consider.victory,
}

-- Opening a door counts as the step through it.
function terms.progress(_, plan, notes)
	local reached = if plan.ability == "citadel:open" then plan.target else plan.piece.cell
	return notes.cost_from(plan.from) - notes.cost_from(reached)
end

-- The health that the hero stands to lose where it ends. None can lose more than it has.
function terms.safety(game, plan, notes)
	local hero = plan.piece
	local threats = if plan.ability == "citadel:close" then threat_to(game, hero, notes.enemies) else notes.threat
	local threat = threats[hero.cell] / (if plan.ability == "citadel:guard" then 2 else 1)
	return if hero.alive then -hero.hp * threat / (threat + hero.hp) else 0
end

-- The enemies nearby to whom the hero turns its back.
function terms.exposed(game, plan, notes)
	local count = 0
	for _, enemy in notes.enemies do
		local is_near = enemy.alive and game:distance(enemy, plan.piece) <= enemy.move
		if is_near and game:side(enemy, plan.piece) == "back" then
			count += 1
		end
	end
	return -count
end

function terms.height(_, plan)
	return plan.piece.cell.elevation
end

-- 1 for standing on the beacon, and -1 for leaving an enemy on it.
function terms.beacon(game, plan)
	local holder = game.beacon and game.beacon.piece
	return holder and (if holder.owner == plan.seat then 1 else -1)
end

function terms.quarry(_, _, notes)
	return if notes.quarry then -notes.quarry.hp else 0
end

local function is_siege(game)
	return game.scenario == "citadel:gatehouse"
end

local function is_castellan(game, _, hero)
	return game:has_status(hero, "castellan")
end

tw.ai("captain", {
	prepare = prepare,
	terms = terms,
	duties = { late = { when = is_late }, garrison = { when = is_siege }, castellan = { when = is_castellan } },
})

-- For `hard`. A wounded hero hits as hard as ever, so being alive counts for much. So do flames and a castellan.
local function strength(hero, game)
	local health = hero.hp * (if game:has_status(hero, "castellan") then 3 else 1)
	return (20 + health) * (1 + game.seats[hero.owner].flames / 4)
end

return { search = { evaluate = consider.share_of(strength), breadth = 5, horizon = 8, simulations = 64 } }
