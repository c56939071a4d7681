-- Each round a prize is turned up, and both seats bid a card at once. The higher bid takes it. A tie takes nothing.
local tw = require("@turnwright")

tw.variable("points", { on = "seat", default = 0 })
tw.variable("bids", { on = "seat", default = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13 } })
tw.variable("prizes", { on = "match", default = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13 } })
tw.variable("prize", { on = "match", default = 0 })

local function without(numbers, number)
	local rest = table.clone(numbers)
	table.remove(rest, table.find(rest, number))
	return rest
end

tw.effect("auction", function(game)
	game:set(game, "prize", game.prizes[game:roll(1, #game.prizes)])
	game:set(game, "prizes", without(game.prizes, game.prize))
	local one, two = game.seats[1], game.seats[2]
	-- Nobody is asked for the last bid, which is forced.
	local bids = if #game.prizes == 0
		then { one.bids[1], two.bids[1] }
		else game:choose_together({ one.bids, two.bids }, { prompt = `Bid for {game.prize} points.` })
	for seat, bid in bids do
		game:set(seat, "bids", without(game.seats[seat].bids, bid))
		game:add(seat, "points", if bid > bids[3 - seat] then game.prize else 0)
	end
	if #game.prizes == 0 then
		game:finish({ winners = if one.points == two.points then {} else { if one.points > two.points then 1 else 2 } })
	end
end)

tw.game({
	order = "seats",
	rounds = 13,
	round = function()
		return { "auction" }
	end,
})
