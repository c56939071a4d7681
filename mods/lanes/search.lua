-- What `mcts` is told: which heroes to field, what to try, and how a side stands two rounds later.
local tw = require("@turnwright")
local considerations = require("@turnwright/considerations")

local numbers = tw.numbers("strategist")

-- The search cannot try a team out against heroes that it does not see, so its guide has favourites.
tw.ai("strategist", {
	like = "marshal",
	description = "The marshal, with a liking for the heroes that win most.",
	-- The percentage of matches that a side wins with a hero that the other lacks, from `simulate lanes`.
	numbers = { record = { bombardier = 70, reaver = 65, lancer = 57, stalker = 57, herald = 51, houndmaster = 33 } },
	terms = {
		record = function(_, plan)
			return if plan.ability == "lanes:deploy" then numbers.record[plan.target] or 45 else 0
		end,
	},
})

-- Every skill at every target, but never giving up the turn or the command.
local function shortlist(game)
	local commands = {}
	for _, command in if game.phase == "command" then game:commands() else {} do
		if command[2] == game.piece then
			table.insert(commands, command)
		end
	end
	return commands
end

local function strength(fighter)
	return math.sqrt(fighter.attack * fighter.hp)
end

return {
	guide = "strategist",
	breadth = 1,
	shortlist = shortlist,
	evaluate = considerations.share_of(strength),
	horizon = 24,
	simulations = 224,
}
