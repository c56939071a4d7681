-- The timeline takes a full charge for each turn. A hero that does less gets some of it back.
local tw = require("@turnwright")

local rules = tw.numbers("game")

-- Each hero starts with a little charge, so that no two matches open in the same order.
local function head_start(game)
	for _, hero in game:units() do
		game:add(hero, "charge", game:roll(0, rules.head_start))
	end
end

tw.event("rested", { text = "{piece} keeps {amount} charge." })

tw.on("turn_end", function(game, event)
	local hero = event.piece
	local amount = (if hero.spent == 0 then rules.refund else 0) + (if hero.acted then 0 else rules.refund)
	if hero.alive and amount > 0 then
		game:add(hero, "charge", amount)
		game:emit("rested", { piece = hero, amount = amount })
	end
end)

return { head_start = head_start }
