-- What `mcts` is told: which commands are worth a look, and how a seat stands a few turns on.
local merchant = require("./merchant")
local tokens = require("./tokens")

-- How many of the merchant's favourites are tried, for each verb; 1 unless given.
local TRIED = { buy = 3, take = 3, reserve = 2, ["return"] = 3, reserve_top = 0 }

local function shortlist(game, seat)
	local appeal, ranked = merchant.appraiser(game, seat), {}
	for index, command in game:commands() do
		ranked[index] = { command = command, appeal = appeal(command[1], command[2]) or 0 }
	end
	table.sort(ranked, function(a, b)
		return a.appeal > b.appeal
	end)
	local room, commands = table.clone(TRIED), {}
	for _, entry in ipairs(ranked) do
		local verb = entry.command[1]
		room[verb] = (room[verb] or 1) - 1
		if room[verb] >= 0 then
			table.insert(commands, entry.command)
		end
	end
	return commands
end

-- A seat's points, and what its cards and tokens may yet bring.
local function prospects(game, seat)
	local player = game.seats[seat]
	return player.score + game:pile_size("cards", seat) * 0.8 + (tokens.held(player) + player.gold / 2) * 0.25
end

local function evaluate(game, seat)
	local own, sum = prospects(game, seat), 0
	for other in game.seats do
		sum += math.exp((prospects(game, other) - own) / 4)
	end
	return 1 / sum
end

return { breadth = 1, shortlist = shortlist, evaluate = evaluate, horizon = 10, simulations = 36 }
