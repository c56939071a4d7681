-- What `mcts` is told: how a side stands about a round later.
local considerations = require("@turnwright/considerations")

local function strength(fighter)
	return math.sqrt(fighter.attack * fighter.hp)
end

return { evaluate = considerations.share_of(strength), breadth = 6, horizon = 24, simulations = 60 }
