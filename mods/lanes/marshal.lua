-- The default AI. It puts each hero where it belongs, and in battle gangs up on one enemy at a time.
local tw = require("@turnwright")
local considerations = require("@turnwright/considerations")
local formation = require("./formation")

local rules = tw.numbers("game")

local terms = {}

local function is_deploying(plan)
	return plan.ability == "lanes:deploy"
end

for _, name in { "damage", "health", "kills", "focus", "summons", "statuses" } do
	terms[name] = function(game, plan)
		return if is_deploying(plan) then 0 else considerations[name](game, plan)
	end
end

-- Most for a hero in its own lane, and more while that lane has no more than its half of the team.
-- One shell hits all who share a position, so that counts for nothing.
function terms.placement(game, plan)
	if not is_deploying(plan) then
		return 0
	end
	local cell = plan.args[2]
	local post = cell.piece.post
	if #game:pieces_at(cell) > 1 or not formation.suits(game, post, cell) then
		return 0
	end
	local alike = 0
	for _, hero in formation.heroes(game, plan.seat) do
		alike += if hero.post == post then 1 else 0
	end
	return if alike <= rules.team_size / 2 then 2 else 1
end

-- The attack of enemies that were hit, by the share of their remaining health that they lost.
function terms.disarming(_, plan)
	local sum = 0
	for _, change in ipairs(plan.changes) do
		if change.hp < 0 and change.piece.owner ~= plan.seat then
			sum += change.piece.attack * change.hp / (change.hp - change.piece.hp)
		end
	end
	return sum
end

function terms.giving_up_command(game, plan)
	return if game.seats[plan.seat].auto then 1 else 0
end

tw.ai("marshal", {
	description = "Puts each hero where it belongs, and gangs up on one enemy at a time.",
	noise = 5,
	terms = terms,
	weights = {
		damage = 10,
		health = 9,
		kills = 120,
		focus = 60,
		disarming = 12,
		summons = 13,
		statuses = 100,
		placement = 100,
		giving_up_command = -100000,
	},
})
