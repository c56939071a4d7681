-- The default AI. It buys a good card when it can, and otherwise gathers what brings good cards nearest.
-- It knows the game's own commands, and judges an add-on's by what they bring.
local tw = require("@turnwright")
local consider = require("@turnwright/considerations")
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

-- How promising a seat's tokens are, with more or fewer of some. The nearest good card counts most.
local function outlook(game, player, offers, changed, by)
	local hand = {}
	for _, token in ipairs(tokens.ALL) do
		hand[token] = player[token]
	end
	for _, token in ipairs(changed) do
		hand[token] += by
	end
	local best, sum = 0, 0
	for _, offer in ipairs(offers) do
		local wait = 1 + turns_to(game, player, hand, offer.card)
		local promise = offer.worth / (wait * wait)
		best, sum = math.max(best, promise), sum + promise
	end
	return best + sum * weights.breadth / 100
end

-- The cards that a seat could buy, each with its worth.
local function offers_to(game, seat)
	local player, offers = game.seats[seat], {}
	for index, card in market.on_offer(game, seat) do
		offers[index] = { card = card, worth = worth(game, player, card) }
	end
	return offers
end

-- A card's worth for each turn that it takes to get.
local function appeal(game, player, card)
	return worth(game, player, card) / (1 + turns_to(game, player, player, card))
end

-- Whether the card that a seat likes best, other than one that is being bought, costs it tokens of a
-- colour beyond so many.
local function needs(game, seat, colour, beyond, sold)
	local player = game.seats[seat]
	local favourite = tactics.least(market.on_offer(game, seat), function(card)
		return if card == sold then math.huge else -appeal(game, player, card)
	end)
	return favourite ~= nil and favourite[colour] - player[BONUS[colour]] > beyond
end

-- A score for each of the game's own commands.
local scores = {}

function scores.buy(game, player, _, card)
	local payment = tokens.payment(player, card)
	return (worth(game, player, card) - tokens.held(payment) - payment.gold) * weights.haste
end

function scores.take(game, player, offers, take)
	local taken = string.split(take, "+")
	local kept = math.min(#taken, rules.most_tokens - tokens.held(player))
	return outlook(game, player, offers, taken, 1) * (1 + kept / 10)
end

-- Any reserve brings the same gold, so that part is worked out once.
local function reserving(game, player, offers, card_appeal)
	offers.with_gold = offers.with_gold or outlook(game, player, offers, if game.gold > 0 then { "gold" } else {}, 1)
	return offers.with_gold * weights.reserving / 100 + card_appeal / 100
end

-- A card is also worth taking from under the next seat's nose.
function scores.reserve(game, player, offers, card)
	local rival = game.seats[player.number % #game.seats + 1]
	local denied = if tokens.shortfall(rival, card) <= rival.gold then math.max(0, card.prestige - 1) else 0
	return reserving(game, player, offers, appeal(game, player, card)) + denied * weights.blocking
end

-- An AI's fork has the unseen cards dealt afresh, so the top of a deck is a fair sample of them.
function scores.reserve_top(game, player, offers, level)
	local sample, sum = game:pile(market.DECKS[level], nil, weights.sample), 0
	for _, card in ipairs(sample) do
		sum += appeal(game, player, card)
	end
	return reserving(game, player, offers, sum / #sample * weights.secrecy / 100)
end

scores["return"] = function(game, player, offers, token)
	return outlook(game, player, offers, { token }, -1)
end

function scores.pay()
	return 1
end

-- Gold is better kept than a colour, unless the seat will want that colour next, and keeping it leaves
-- the bank with too few for a rival that wants it too.
function scores.gold(game, player, _, colour)
	local card, payment = game.asked.card, game.asked.payment
	local banked = game[colour] + payment[colour] - 1
	local left = player[colour] - payment[colour] + (if card.bonus == colour then 1 else 0)
	if needs(game, player.number, colour, left, card) then
		for seat, rival in game.seats do
			if seat ~= player.number and needs(game, seat, colour, rival[colour] + banked, card) then
				return 2
			end
		end
	end
	return 0
end

-- A function that scores any of a seat's commands; nil for one that it does not know.
local function appraiser(game, seat)
	local player, offers = game.seats[seat], offers_to(game, seat)
	return function(verb, target)
		local score = scores[verb]
		return score and score(game, player, offers, target)
	end
end

-- What a seat has, in the units of a card's worth.
local function wealth(game, seat)
	local player = game.seats[seat]
	local sum = player.score * weights.point + tokens.held(player) + player.gold
	for _, colour in ipairs(COLOURS) do
		sum += player[BONUS[colour]] * weights.discount
	end
	return sum
end

-- How far a seat's wealth is ahead of its average rival's.
local function lead(game, seat)
	local sum = 0
	for other in game.seats do
		sum += wealth(game, other) * (if other == seat then 1 else -1 / (#game.seats - 1))
	end
	return sum
end

-- The game's own commands are scored before they are tried, as trying one turns up a card that is only a guess.
local function prepare(game, seat)
	local score, known = appraiser(game, seat), {}
	for _, command in ipairs(game:commands()) do
		local verb, target = command[1], command[2]
		if scores[verb] then
			local id = `gems:{verb}`
			known[id] = known[id] or {}
			known[id][target or id] = score(verb, target)
		end
	end
	local player, offers = game.seats[seat], offers_to(game, seat)
	return {
		known = known,
		offers = offers,
		lead = lead(game, seat),
		held = tokens.held(player),
		outlook = outlook(game, player, offers, {}, 0),
	}
end

local terms = { victory = consider.victory }

function terms.appraisal(_, plan, notes)
	local known = notes.known[plan.ability]
	return known and known[plan.target or plan.ability]
end

-- Any other command is scored as a purchase of what it gains, or as a take of the tokens that it leaves.
function terms.windfall(game, plan, notes)
	if notes.known[plan.ability] then
		return 0
	end
	local player = game.seats[plan.seat]
	local gain = lead(game, plan.seat) - notes.lead
	local promise = outlook(game, player, notes.offers, {}, 0)
	if gain <= 0 and promise <= notes.outlook then
		return -1
	end
	local taken = math.max(0, tokens.held(player) - notes.held)
	local kept = math.min(taken, rules.most_tokens - notes.held)
	return math.max((gain - taken) * weights.haste, promise * (1 + kept / 10))
end

tw.ai("merchant", {
	description = "Buys the best card that it can, and gathers tokens for the next.",
	numbers = {
		-- What a point is worth, and a card's discount at the start of the match.
		point = 10,
		discount = 8,
		-- How many times over a card that is bought counts, against one that is only within reach.
		haste = 5,
		-- In percent: how much cards other than the best count, a reserve against a take, and a card
		-- that no rival sees against one of the market.
		breadth = 15,
		reserving = 100,
		secrecy = 120,
		-- What it is worth to keep a rival from each point of a card after the first.
		blocking = 14,
		-- By how many cards a deck is judged.
		sample = 5,
	},
	prepare = prepare,
	terms = terms,
	weights = { victory = 100000 },
})

return { appraiser = appraiser }
