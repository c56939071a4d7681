-- The default AI. The runtime tries every cell, ability and target of a creature; these terms score
-- the result, and ai.toml weighs them. They measure effects, so an add-on's abilities need no hints.
local tw = require("@turnwright")
local consider = require("@turnwright/considerations")

local numbers = tw.numbers("marshal")

-- The striking power that some of a piece's health stands for. A stack loses power with each
-- creature. A single creature keeps all of it to the end, so the last of its health counts most.
local function worth(game, piece, health, out_of)
	local power = if piece.count
		then (piece.damage_min + piece.damage_max) / 2 * health / piece.health
		else piece.damage * health / out_of
	return power * piece.blows * (if game:has_ability(piece, "shoot") then numbers.shooter_worth / 100 else 1)
end

-- The power that a seat's own pieces gain, or those of the others, by wounds, healing and summons.
local function power_gained(game, plan, is_own)
	local sum = 0
	for _, change in ipairs(plan.changes) do
		local piece = change.piece
		local health = if change.spawned then piece.hp else change.hp
		if health ~= 0 and piece.owner and (piece.owner == plan.seat) == is_own then
			sum += worth(game, piece, health, math.max(piece.hp, piece.hp - health))
		end
	end
	return sum
end

local function prepare(game, _, piece)
	local notes = {}
	-- A creature that has moved stays where it is, so a map could not tell its candidates apart.
	if piece and piece.cell and piece.spent == 0 and piece.points > 0 then
		local enemies = game:enemies(piece)
		notes.distances = game:distances(piece, enemies, { around_pieces = true, within = piece.points })
		notes.threat = game.round <= numbers.wary_until and game:threat(enemies)
	end
	return notes
end

tw.ai("marshal", {
	prepare = prepare,

	terms = {
		harm = function(game, plan)
			return -power_gained(game, plan, false)
		end,

		health = function(game, plan)
			return power_gained(game, plan, true)
		end,

		statuses = function(game, plan)
			return if plan.ability and plan.ability ~= "legions:defend" then consider.statuses(game, plan) else 0
		end,

		victory = function(game, plan)
			return plan.ability and consider.victory(game, plan)
		end,

		-- A creature that hurts an enemy is near enough. Of two cells that do as well, the nearer is better.
		progress = function(game, plan, notes)
			local is_attack = plan.ability and consider.damage(game, plan) > 0
			local steps = if is_attack then 0 else consider.progress(plan, notes.distances)
			return plan.piece and steps - plan.piece.spent / 100
		end,

		-- While the armies close, the creature that steps into reach is struck first.
		safety = function(_, plan, notes)
			return if notes.threat
					and not plan.ability
					and plan.piece.cell
				then notes.threat[plan.from] - notes.threat[plan.piece.cell]
				else 0
		end,

		-- Later in the round, more may be in reach, and an enemy may have used its retaliation.
		waiting = function(_, plan)
			return if plan.ability == "legions:wait" then 1 else 0
		end,

		defending = function(_, plan)
			return if plan.ability == "legions:defend" then 1 else 0
		end,
	},
})
