-- The default AI. The runtime tries every cell, ability and target of a piece; these terms score
-- the result, and ai.toml weighs them.
local tw = require("@turnwright")
local consider = require("@turnwright/considerations")

local numbers = tw.numbers("tactician")

-- Where a piece should be heading.
local function goals_of(game, piece, enemies)
	local objective = game.objective
	local is_runner = game:is(piece, "envoy") or (game.scenario == "skirmish:seize" and piece.owner == 1)
	if objective and (is_runner or #enemies == 0) then
		return { objective }
	end
	return if #enemies > 0 then enemies else { game:cell(game.width // 2, game.height // 2) }
end

-- The damage that enemies could deal to a piece on each cell, next turn.
local function threat_to(game, piece, enemies)
	local near, blows, points = {}, {}, piece.points
	for _, enemy in ipairs(enemies) do
		if game:distance(piece, enemy) <= points + enemy.move + enemy.range + 1 then
			table.insert(near, enemy)
			table.insert(blows, math.max(1, enemy.attack - piece.defense))
		end
	end
	return game:threat(near, blows)
end

local function prepare(game, _, piece, grudges)
	local notes = { grudges = grudges or {} }
	-- A piece that has moved stays where it is, so maps could not tell its candidates apart.
	if piece and piece.cell and piece.points > 0 and (piece.spent == 0 or piece.acted) then
		local enemies = game:enemies(piece)
		notes.distances = game:distances(piece, goals_of(game, piece, enemies), { within = piece.points })
		notes.threat = threat_to(game, piece, enemies)
		notes.is_wounded = piece.hp * 100 < piece.max_hp * numbers.wounded_below or game:is(piece, "envoy")
	end
	return notes
end

tw.ai("tactician", {
	prepare = prepare,

	terms = {
		damage = consider.damage,
		health = consider.health,
		kills = consider.kills,
		focus = consider.focus,
		summons = consider.summons,
		statuses = consider.statuses,
		victory = consider.victory,

		progress = function(_, plan, notes)
			return consider.progress(plan, notes.distances)
		end,

		-- The health that the piece stands to lose where it ends. Several enemies seldom all come
		-- for one piece, and none can take more than it has.
		safety = function(_, plan, notes)
			local piece = plan.piece
			if not (notes.threat and piece.alive and piece.cell) then
				return 0
			end
			local threat = notes.threat[piece.cell] * piece.cell.damage_taken / 100
			local loss = piece.hp * threat / (threat + piece.hp)
			return if notes.is_wounded then -loss * numbers.wounded_caution else -loss
		end,

		cover = function(_, plan)
			local cell = plan.piece and plan.piece.cell
			return cell and (100 - cell.damage_taken) / 10
		end,

		grudge = function(game, plan, notes)
			local sum = 0
			for _, change in ipairs(plan.changes) do
				local hurt_us_in = notes.grudges[change.piece]
				if hurt_us_in and hurt_us_in >= game.round - 1 then
					sum -= change.hp
				end
			end
			return sum
		end,
	},

	-- The memory holds the round in which each enemy last hurt this side.
	remember = {
		damaged = function(game, seat, grudges, event)
			local by, victim = event.by, event.piece
			if not (by and victim and game:relation(seat, victim) == "ally" and game:relation(seat, by) == "enemy") then
				return grudges
			end
			local updated = table.clone(grudges or {})
			updated[by] = game.round
			return updated
		end,
	},
})
