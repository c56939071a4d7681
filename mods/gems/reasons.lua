-- Why a card cannot be bought, or tokens taken. These are `why_not` hooks, which run only when a player tries.
-- As `allow` hooks they would be worded for every card in every turn, which makes a search a fifth slower.
local tw = require("@turnwright")
local market = require("./market")
local tokens = require("./tokens")

local rules = tw.numbers("game")

local reasons = {}

-- Names the colour that a seat lacks most. Its gold counts for the others first.
function reasons.not_to_buy(game, seat, card)
	if not table.find(market.on_offer(game, seat), card) then
		return "only cards of the market or of your reserve are for sale"
	end
	local player = game.seats[seat]
	local missing = tokens.shortfall(player, card) - player.gold
	local scarcest, most = nil, 0
	for _, colour in tokens.COLOURS do
		local lacking = card[colour] - player[tokens.BONUS[colour]] - player[colour]
		if lacking > most then
			scarcest, most = colour, lacking
		end
	end
	if missing <= most then
		return `you need {missing} more {scarcest}`
	end
	return `you need {most} more {scarcest}, and {missing - most} more of other colours`
end

function reasons.not_to_take(game, _, take)
	local picked = string.split(take, "+")
	for _, token in picked do
		if token == "gold" then
			return "gold comes only with a card that you reserve"
		elseif not table.find(tokens.COLOURS, token) then
			-- The runtime's own refusal lists the options, which helps more with a misspelt word.
			return nil
		elseif game[token] == 0 then
			return `the bank has no {token} left`
		end
	end
	if #picked == 2 and picked[1] == picked[2] then
		return `two of a colour need a stack of {rules.pair_from}`
	elseif #tokens.present(game, tokens.COLOURS) < 3 then
		return "take one of each colour that is left, or two of one"
	end
	return "take three different colours, or two of one"
end

return reasons
