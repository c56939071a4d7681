-- What `mcts` is told: which commands are worth a look, and how a side stands two rounds later.
local consider = require("@turnwright/considerations")
local routes = require("./routes")

-- Going for any one enemy, or standing fast. What is not allowed now is left out.
local function shortlist(game)
	if game.phase == "choice" then
		return game:commands()
	end
	local piece = game.piece
	local commands = { { "end" }, { "legions:wait", piece }, { "legions:defend", piece } }
	for _, route in routes.to_enemies(game, piece) do
		table.insert(commands, routes.follow(game, piece, route))
	end
	return commands
end

-- An army's power grows with both the damage that it deals and the damage that it can take.
local function strength(piece)
	local damage = if piece.count then piece.count * (piece.damage_min + piece.damage_max) / 2 else piece.damage
	return math.sqrt(damage * piece.blows * piece.hp)
end

return { shortlist = shortlist, evaluate = consider.share_of(strength), breadth = 3, horizon = 28, simulations = 34 }
