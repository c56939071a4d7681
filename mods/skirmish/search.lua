-- What `mcts` is told: how a side stands once the enemy has answered.
local tw = require("@turnwright")
local consider = require("@turnwright/considerations")

-- A wounded piece hits as hard as ever, so being alive counts for much.
local function strength(piece)
	return (piece.attack + piece.defense) * (1 + 2 * piece.hp / piece.max_hp)
end

tw.game({ search = { evaluate = consider.share_of(strength), breadth = 4, horizon = 2, simulations = 12 } })
