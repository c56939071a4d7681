-- The default AI's rarer choices, and commands that it is told nothing of, as it would not be of an add-on's.
local tw = require("@turnwright")
local test = require("@turnwright/test")
local tokens = require("../tokens")

-- Which of the new commands a test allows.
tw.variable("offered", { on = "match", default = "" })

local function offer(id, cost, apply)
	tw.command(id, {
		cost = cost,
		usable = function(game)
			return game.offered == id, "it is not on offer"
		end,
		apply = apply,
	})
end

offer("boast", "turn", function(game, seat)
	game:add(seat, "score", 2)
end)
offer("plunder", "turn", function(game, seat)
	tokens.give(game, seat, "gold", 4)
end)
offer("squander", "turn", function(game, seat)
	game:add(seat, "score", -1)
end)
offer("idle", "free", function() end)

-- card_0 is blue and costs 3 black. card_7 is blue, worth a point, and costs 4 red.
local DEAL = { options = { deck_1 = { 0, 7, 1, 2 }, deck_2 = {}, deck_3 = {}, nobles = { 5, 6, 0 } } }

for id, is_good in { boast = true, plunder = true, squander = false, idle = false } do
	test(`the AI {if is_good then "uses" else "leaves"} the new command {id}`, DEAL, function(game, t)
		t.arrange(function()
			game:set(game, "offered", id)
		end)
		t.equal(t.suggest() == id, is_good)
	end)
end

local function clear_market(game, is_kept)
	for _, card in game:pile("market") do
		if not is_kept(card) then
			game:remove(card)
		end
	end
end

test("the AI reserves unseen when the market has nothing for it", DEAL, function(game, t)
	t.arrange(function()
		clear_market(game, function()
			return false
		end)
	end)
	t.equal(string.split(t.suggest(), " ")[1], "reserve_top")
end)

for rivals_red, answer in { [2] = "gold red", [4] = "pay" } do
	test(
		`against a rival with {rivals_red} of the 4 red that both want, the AI answers {answer}`,
		DEAL,
		function(game, t)
			local card
			t.arrange(function()
				clear_market(game, function(other)
					return game:is(other, "card_7")
				end)
				card = game:spawn("card_7", 1, { pile = "reserve", seat = 1 })
				game:set(1, "red_cards", 2)
				game:set(2, "red_cards", rivals_red - 2)
				tokens.give(game, 1, "red", 2)
				tokens.give(game, 2, "red", 2)
				tokens.give(game, 1, "gold", 1)
			end)
			t.play(`buy {card.id}`)
			t.equal(t.suggest(), answer)
		end
	)
end
