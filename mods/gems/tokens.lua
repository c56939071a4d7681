-- Tokens: their colours, how they change hands, and what a card costs in them.
local tw = require("@turnwright")

local rules = tw.numbers("game")

local tokens = {
	COLOURS = { "white", "blue", "green", "red", "black" },
	ALL = { "white", "blue", "green", "red", "black", "gold" },
	-- For each colour, the variable that counts a seat's cards of it.
	BONUS = {},
}
for _, colour in tokens.COLOURS do
	tokens.BONUS[colour] = `{colour}_cards`
end
local COLOURS, BONUS = tokens.COLOURS, tokens.BONUS

-- How many of a token the match has in all.
function tokens.supply(game, token)
	return if token == "gold" then rules.gold else rules.supply[#game.seats]
end

-- Moves tokens from the bank to a seat, or back if `count` is negative.
function tokens.give(game, seat, token, count)
	game:add(game, token, -count)
	game:add(seat, token, count)
end

function tokens.held(player)
	return player.white + player.blue + player.green + player.red + player.black + player.gold
end

-- The gold that a seat needs for a card once its own cards and colours are counted. Every turn asks
-- this of every card on offer, so the colours are written out.
local function shortfall(player, card)
	return math.max(0, card.white - player.white_cards - player.white)
		+ math.max(0, card.blue - player.blue_cards - player.blue)
		+ math.max(0, card.green - player.green_cards - player.green)
		+ math.max(0, card.red - player.red_cards - player.red)
		+ math.max(0, card.black - player.black_cards - player.black)
end
tokens.shortfall = shortfall

-- Those of some cards that a seat can pay for.
function tokens.affordable(player, cards)
	local affordable = table.create(4)
	for _, card in ipairs(cards) do
		if shortfall(player, card) <= player.gold then
			table.insert(affordable, card)
		end
	end
	return affordable
end

-- What a seat pays for a card if it pays colours first: a count for each token.
function tokens.payment(player, card)
	local payment = { gold = tokens.shortfall(player, card) }
	for _, colour in ipairs(COLOURS) do
		payment[colour] = math.clamp(card[colour] - player[BONUS[colour]], 0, player[colour])
	end
	return payment
end

-- Those of some tokens of which a seat, a card or a payment has any.
function tokens.present(counts, among)
	local present = table.create(#among)
	for _, token in ipairs(among) do
		if counts[token] > 0 then
			table.insert(present, token)
		end
	end
	return present
end

-- "2 red, 1 gold"
function tokens.in_words(counts, among)
	local words = tokens.present(counts, among)
	for index, token in ipairs(words) do
		words[index] = `{counts[token]} {token}`
	end
	return if #words > 0 then table.concat(words, ", ") else "nothing"
end

tw.invariant("tokens_add_up", function(game)
	for _, token in ipairs(tokens.ALL) do
		local sum = game[token]
		local least = sum
		for _, player in ipairs(game.seats) do
			local held = player[token]
			sum, least = sum + held, math.min(least, held)
		end
		if least < 0 then
			return false, `someone has {least} {token}`
		elseif sum ~= tokens.supply(game, token) then
			return false, `there are {sum} {token}, not {tokens.supply(game, token)}`
		end
	end
	return true
end)

return tokens
