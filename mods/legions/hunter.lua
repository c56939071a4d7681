-- The plain AI: it goes for the enemy that it reaches soonest.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")
local combat = require("./combat")
local routes = require("./routes")

local hunter = {}

-- Fewest turns; in reach now, fewest blows to kill and then shooters; then the nearest.
local function rank(game, piece, route, cause)
	if route.turns > 1 then
		return { route.turns, 0, 0, route.steps }
	end
	local enemy = route.enemy
	local blows = math.ceil(enemy.hp / combat.expected(game, piece, enemy, cause))
	return { 1, blows, if game:has_ability(enemy, "shoot") then 0 else 1, route.steps }
end

function hunter.choose(game)
	if game.phase == "choice" then
		return game:commands()[1]
	end
	local piece = game.piece
	local cause = if routes.can_shoot(game, piece) then "shot" else "blow"
	local route = tactics.first_by(routes.to_enemies(game, piece), function(candidate)
		return rank(game, piece, candidate, cause)
	end)
	return if route and not piece.acted then routes.follow(game, piece, route) else { "end" }
end

tw.ai("hunter", { choose = hunter.choose })

return hunter
