-- The baseline AI, written the other way: one function returns the command.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")

local function distance(game, a, b)
	if game.topology == "square8" then
		return math.abs(a.x - b.x) + math.abs(a.y - b.y)
	end
	return game:distance(a, b)
end

-- In tenths, so that equal scores are exactly equal.
local function appeal(game, piece, cell, enemies)
	local score = if game:is(cell, "forest") or game:is(cell, "hill") then 50 else 0
	for _, enemy in ipairs(enemies) do
		local d = distance(game, cell, enemy.cell)
		if d <= piece.range then
			score += 30 * piece.attack
		elseif d <= piece.range + 2 then
			score += 10 * math.max(0, 10 - d)
		else
			score -= math.min(20, d)
		end
	end
	return score
end

local function command_for(game, piece)
	if piece.acted then
		return { "wait", piece }
	end
	if piece.spent == 0 then
		local enemies = game:enemies(piece)
		local best = tactics.least(game:reach(piece), function(cell)
			return -appeal(game, piece, cell, enemies)
		end)
		if best ~= piece.cell then
			return { "move", piece, best }
		end
	end
	local weakest = tactics.least(game:targets(piece, "attack"), function(enemy)
		return enemy.hp
	end)
	return if weakest then { "skirmish:attack", piece, weakest } else { "wait", piece }
end

tw.ai("simple", {
	choose = function(game, seat)
		if game.phase == "choice" then
			return game:commands()[1]
		end
		for _, piece in game:units(seat) do
			if piece.ready then
				return command_for(game, piece)
			end
		end
		return { "end" }
	end,
})
