-- Beside the board: the heroes to choose from while the sides deploy, and then how each side stands.
local formation = require("./formation")

local function heroes_panel(game)
	local rows = {}
	for _, kind in game:kinds("unit") do
		local hero = game:definition(kind)
		if hero.post ~= "none" then
			local numbers = `{hero.max_hp} health, {hero.attack} attack, {hero.armour} armour, speed {hero.speed}`
			table.insert(rows, `{hero.name} ({hero.post} lane): {numbers}`)
		end
	end
	return { title = "Heroes", rows = rows }
end

local function sides_panel(game)
	local rows = {}
	for seat, side in game.seats do
		local manner = if game.options.auto or side.auto then ", fighting by itself" else ""
		rows[seat] = `Seat {seat}: {#formation.heroes(game, seat)} standing{manner}`
	end
	return { title = "Heroes", rows = rows }
end

return function(game)
	return { if game.round == 0 then heroes_panel(game) else sides_panel(game) }
end
