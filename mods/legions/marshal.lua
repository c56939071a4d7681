-- The default AI. A stack makes the best trade in reach. With none, it waits for the enemy to come
-- nearer, and only then advances.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")
local combat = require("./combat")
local hunter = require("./hunter")
local routes = require("./routes")

local numbers = tw.numbers("marshal")

-- How much striking power a piece loses with some of its health.
local function worth(game, piece, lost)
	local damage = if piece.count then (piece.damage_min + piece.damage_max) / 2 else piece.damage
	local power = damage * piece.blows * (if game:has_ability(piece, "shoot") then numbers.shooter_worth else 100)
	return power * math.min(lost, piece.hp) / (piece.health or piece.max_hp)
end

-- What an attack takes from the enemy, less what its retaliation takes back.
local function trade(game, stack, enemy)
	if routes.can_shoot(game, stack) then
		return worth(game, enemy, combat.expected(game, stack, enemy, "shot"))
	end
	local dealt, taken = combat.expected(game, stack, enemy, "blow"), 0
	if dealt < enemy.hp and combat.can_retaliate(game, enemy) then
		taken = combat.expected(game, enemy, stack, "blow", enemy.hp - dealt)
	end
	if taken < stack.hp then
		dealt += (stack.blows - 1) * combat.expected(game, stack, enemy, "blow", stack.hp - taken)
	end
	return worth(game, enemy, dealt) - worth(game, stack, taken) * numbers.caution / 100
end

local function command_for(game, stack)
	local route, rank = tactics.first_by(routes.to_enemies(game, stack), function(candidate)
		return { candidate.turns, -trade(game, stack, candidate.enemy), candidate.steps }
	end)
	if stack.spent == 0 then
		-- Later in the round, more may be in reach, and an enemy may have used its retaliation.
		local is_worthwhile = route and route.turns == 1 and rank[2] < 0
		if not is_worthwhile and stack.waited_in < game.round and game:has_ability(stack, "wait") then
			return { "legions:wait", stack }
		elseif not route and game:has_ability(stack, "defend") then
			return { "legions:defend", stack }
		end
	end
	return if route then routes.follow(game, stack, route) else { "end" }
end

tw.ai("marshal", {
	choose = function(game)
		if game.phase == "command" and game.piece.count and not game.piece.acted then
			return command_for(game, game.piece)
		end
		return hunter.choose(game)
	end,
})
