--!strict
-- Terms for scoring AIs that fit any game of units. `require("@turnwright/considerations")`.
--
-- A term is called after a candidate has been tried, and measures what it did. None of these names
-- an ability, so they value a new one by its effects. Each grows as things go better for the seat.

local considerations = {}

-- A change of might by this many percent counts as one status, and one four times as large as two.
local PERCENT_PER_STATUS = 9

-- 1 for an enemy, -1 for a seat of the team, and 0 for nobody.
local function enmity(game: Game, seat: number, owner: (number | false)?): number
	if owner == seat then
		return -1
	elseif not owner then
		return 0
	end
	return if game:relation(seat, owner :: number) == "enemy" then 1 else -1
end

local function hostility(game: Game, seat: number, piece: Piece): number
	return enmity(game, seat, piece.owner)
end

-- 2 for a piece that the team takes from an enemy, 1 if it was nobody's, and below 0 for one that it loses.
local function taking(game: Game, seat: number, change: Change): number
	local former = change.former_owner
	return if former == nil then 0 else enmity(game, seat, former) - hostility(game, seat, change.piece)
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

-- Health that the team gains, minus what it loses to counterattacks and its own blasts.
function considerations.health(game: Game, plan: Plan): number
	local sum = 0
	for _, change in ipairs(plan.changes) do
		if hostility(game, plan.seat, change.piece) < 0 then
			sum += change.hp
		end
	end
	return sum
end

-- Enemies that die, minus allies that die. A piece that changes sides is a loss for one team and a gain for the other.
function considerations.kills(game: Game, plan: Plan): number
	local sum = 0
	for _, change in ipairs(plan.changes) do
		if change.died and change.piece.max_hp > 0 then
			sum += hostility(game, plan.seat, change.piece)
		elseif change.former_owner ~= nil and change.piece.max_hp > 0 then
			sum += taking(game, plan.seat, change)
		end
	end
	return sum
end

-- How close to death the enemies that were hit are, from 0 to 1 each. It makes a side attack one target together.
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

-- The health of the pieces that the team gains, by summoning or from another side, minus the same for its enemies.
function considerations.summons(game: Game, plan: Plan): number
	local sum = 0
	for _, change in ipairs(plan.changes) do
		if change.spawned then
			sum -= hostility(game, plan.seat, change.piece) * change.piece.hp
		elseif change.former_owner ~= nil then
			sum += taking(game, plan.seat, change) * change.piece.hp
		end
	end
	return sum
end

-- Might that the team's pieces gain and its enemies lose, from a status, a bonus or a new kind. An ordinary status is
-- about 1, and renewing one is 0. If a status's definition does not show what it does, it counts as 1 on the ability's
-- target. On any other piece it is assumed to be harmful.
function considerations.statuses(game: Game, plan: Plan): number
	local sum = 0
	for _, change in ipairs(plan.changes) do
		if (change.might or change.gained) and not change.died then
			local side = hostility(game, plan.seat, change.piece)
			local might = change.might or 0
			sum -= side * math.sign(might) * math.sqrt(math.abs(might) / PERCENT_PER_STATUS)
			local is_aimed_at = change.piece == (plan.target or plan.piece)
			for _, status in change.gained or {} do
				if game:leaning(status) == 0 and not table.find(change.renewed or {}, status) then
					sum += if is_aimed_at then 1 else side
				end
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
