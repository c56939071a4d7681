-- The default AI. It buys the best card that it can, and otherwise gathers what brings good cards nearest.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")
local market = require("./market")
local tokens = require("./tokens")

local rules = tw.numbers("game")
local weights = tw.numbers("merchant")
local COLOURS, BONUS = tokens.COLOURS, tokens.BONUS

-- What a card is worth to a seat: its points, its discount, and the nobles that it brings nearer.
local function worth(game, player, card)
	local lateness = math.min(1, player.score / rules.goal)
	local value = card.prestige * weights.point + weights.discount * (1 - lateness) + 1
	for _, noble in ipairs(game:pile("nobles")) do
		if noble[card.bonus] > player[BONUS[card.bonus]] then
			local missing = 0
			for _, colour in ipairs(COLOURS) do
				missing += math.max(0, noble[colour] - player[BONUS[colour]])
			end
			value += noble.prestige * weights.point / missing
		end
	end
	return value
end

-- About how many turns of taking lie between a hand of tokens and a card.
local function turns_to(game, player, hand, card)
	local price, missing, most = 0, 0, 0
	for _, colour in ipairs(COLOURS) do
		local due = math.max(0, card[colour] - player[BONUS[colour]])
		local short = math.max(0, due - hand[colour])
		-- Tokens that other seats hold may be long in coming back.
		short += math.max(0, due - player[colour] - game[colour] - hand.gold)
		price, missing, most = price + due, missing + short, math.max(most, short)
	end
	if price > rules.most_tokens then
		return math.huge
	end
	return (math.max(0, missing - hand.gold) / 3 + math.max(0, most - hand.gold)) / 2
end

-- How promising a seat's tokens are after some changes. The nearest good card counts most.
local function outlook(game, player, worths, changed, by)
	local hand = {}
	for _, token in ipairs(tokens.ALL) do
		hand[token] = player[token]
	end
	for _, token in ipairs(changed) do
		hand[token] += by
	end
	local best, sum = 0, 0
	for _, entry in ipairs(worths) do
		local wait = 1 + turns_to(game, player, hand, entry.card)
		local promise = entry.worth / (wait * wait)
		best, sum = math.max(best, promise), sum + promise
	end
	return best + sum * weights.breadth / 100
end

-- A score for each verb that the AI has an opinion of. The others score 0.
local scores = {}

function scores.buy(game, player, _, card)
	local payment = tokens.payment(player, card)
	return 1000 + worth(game, player, card) - tokens.held(payment) - payment.gold
end

function scores.take(game, player, worths, take)
	local taken = string.split(take, "+")
	local kept = math.min(#taken, rules.most_tokens - tokens.held(player))
	return outlook(game, player, worths, taken, 1) * (1 + kept / 10)
end

function scores.reserve(game, player, worths, card)
	local gain = if game.gold > 0 then { "gold" } else {}
	local appeal = worth(game, player, card) / (1 + turns_to(game, player, player, card))
	return outlook(game, player, worths, gain, 1) * weights.reserving / 100 + appeal / 100
end

scores["return"] = function(game, player, worths, token)
	return outlook(game, player, worths, { token }, -1)
end

function scores.pay()
	return 1
end

-- A function that scores any of a seat's commands.
local function appraiser(game, seat)
	local player, worths = game.seats[seat], {}
	for index, card in market.on_offer(game, seat) do
		worths[index] = { card = card, worth = worth(game, player, card) }
	end
	return function(command)
		local score = scores[command[1]]
		return if score then score(game, player, worths, command[2]) else 0
	end
end

tw.ai("merchant", {
	description = "Buys the best card that it can, and gathers tokens for the next.",
	numbers = {
		-- What a point is worth, and a card's discount at the start of the match.
		point = 10,
		discount = 8,
		-- In percent: how much cards other than the best count, and a reserve against a take.
		breadth = 15,
		reserving = 85,
	},
	choose = function(game, seat)
		local appeal = appraiser(game, seat)
		return (tactics.least(game:commands(), function(command)
			return -appeal(command)
		end))
	end,
})

return { appraiser = appraiser }
