-- Why a card cannot be bought, or a token taken. The panels carry these reasons. As `allow` hooks they
-- would be worded for every card in every turn, which makes a search a fifth slower.
local tw = require("@turnwright")
local tokens = require("./tokens")

local rules = tw.numbers("game")

local reasons = {}

-- Names the colour that a seat lacks most. Its gold counts for the others first.
function reasons.not_to_buy(player, card)
	local missing = tokens.shortfall(player, card) - player.gold
	if missing <= 0 then
		return nil
	end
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

function reasons.not_to_take(game, token)
	if token == "gold" then
		return "gold comes only with a card that you reserve"
	elseif game[token] == 0 then
		return `the bank has no {token} left`
	elseif game[token] < rules.pair_from then
		return `two of a colour need a stack of {rules.pair_from}`
	end
	return nil
end

return reasons
