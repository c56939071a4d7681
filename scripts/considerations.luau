--!strict
-- Terms for scoring AIs that fit any game of units. `require("@turnwright/considerations")`.
--
-- A term is called after a candidate has been tried, and measures what it did. None of these names
-- an ability, so they value a new one by its effects. Each grows as things go better for the seat.

local considerations = {}

-- 1 for an enemy's piece, -1 for one of the seat's team, and 0 for one of nobody's.
local function hostility(game: Game, seat: number, piece: Piece): number
	local owner = piece.owner
	if owner == seat then
		return -1
	elseif owner == nil then
		return 0
	end
	return if game:relation(seat, owner) == "enemy" then 1 else -1
end

-- Health that enemies lose.
function considerations.damage(game: Game, plan: Plan): number
	local sum = 0
	for _, change in ipairs(plan.changes) do
		if hostility(game, plan.seat, change.piece) > 0 then
			sum -= change.hp
		end
	end
	return sum
end

-- Health that the team gains, less what it loses to counterattacks and its own blasts.
function considerations.health(game: Game, plan: Plan): number
	local sum = 0
	for _, change in ipairs(plan.changes) do
		if hostility(game, plan.seat, change.piece) < 0 then
			sum += change.hp
		end
	end
	return sum
end

-- Enemies that die, less the team's own dead.
function considerations.kills(game: Game, plan: Plan): number
	local sum = 0
	for _, change in ipairs(plan.changes) do
		if change.died and change.piece.max_hp > 0 then
			sum += hostility(game, plan.seat, change.piece)
		end
	end
	return sum
end

-- How near to death the enemies that were hit are left, from 0 to 1 each. It makes a side gang up.
function considerations.focus(game: Game, plan: Plan): number
	local sum = 0
	for _, change in ipairs(plan.changes) do
		local piece = change.piece
		if change.hp < 0 and hostility(game, plan.seat, piece) > 0 then
			sum += change.hp / (change.hp - piece.hp)
		end
	end
	return sum
end

-- Health of the pieces that are made for the team, less those made for its enemies.
function considerations.summons(game: Game, plan: Plan): number
	local sum = 0
	for _, change in ipairs(plan.changes) do
		if change.spawned then
			sum -= hostility(game, plan.seat, change.piece) * change.piece.hp
		end
	end
	return sum
end

-- Statuses that land where they help the team, less those that land where they harm it. One whose
-- definition does not show which it is counts as meant for the side that the ability was aimed at.
function considerations.statuses(game: Game, plan: Plan): number
	local sum = 0
	for _, change in ipairs(plan.changes) do
		if (change.gained or change.lost) and not change.died then
			local side = hostility(game, plan.seat, change.piece)
			local is_aimed_at = change.piece == (plan.target or plan.piece)
			for _, status in change.gained or {} do
				local leaning = game:leaning(status)
				sum += if leaning ~= 0 then -side * leaning elseif is_aimed_at then 1 else side
			end
			for _, status in change.lost or {} do
				sum += side * game:leaning(status)
			end
		end
	end
	return sum
end

-- 1 if the plan wins the match, and -1 if it loses it.
function considerations.victory(game: Game, plan: Plan): number
	local winners = game:winners()
	if not winners or #winners == 0 then
		return 0
	end
	return if table.find(winners, plan.seat) then 1 else -1
end

-- How much nearer the plan brings its piece to a goal, on a map from `game:distances`.
function considerations.progress(plan: Plan, distances: CellMap?): number
	local piece, from = plan.piece, plan.from
	if not (distances and piece and from and piece.cell) then
		return 0
	end
	local before, after = distances[from], distances[piece.cell]
	return if before and after then before - after else 0
end

-- Makes an `evaluate` for the search: a team's share of the strength of all units on the board.
function considerations.share_of(strength: (piece: Piece, game: Game) -> number): (game: Game, seat: number) -> number
	return function(game, seat)
		local own, all = 0, 0
		for _, piece in ipairs(game:units()) do
			local side = hostility(game, seat, piece)
			local worth = if side == 0 then 0 else strength(piece, game)
			own += if side < 0 then worth else 0
			all += worth
		end
		return if all > 0 then own / all else 0.5
	end
end

return considerations
