-- How scenarios are won, and how their objectives are marked. Their maps and squads are in scenarios.toml.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")

tw.victory("rout", tactics.last_team_standing, { name = "the enemy squad is defeated" })

-- The cell to hold, in a scenario that has one.
tw.variable("beacon", { on = "match", shown = false })
tw.variable("flames", { on = "seat", default = 0, shown = false })
tw.event("kindled", { text = "{piece} lights flame {count} on the beacon." })

tw.scenario("beacon", {
	setup = function(game)
		game:set(game, "beacon", game:cell(game.options.beacon))
	end,
})

tw.on("turn_start", function(game, event)
	local hero = event.piece
	if hero.cell == game.beacon then
		game:add(hero.owner, "flames", 1)
		game:emit("kindled", { piece = hero, count = game.seats[hero.owner].flames })
	end
end, { scenario = "beacon" })

tw.victory("lit", function(game)
	local holder = game.beacon.piece
	return holder and game.seats[holder.owner].flames >= game.options.flames and { winners = { holder.owner } }
end, { scenario = "beacon", name = "the beacon is ablaze" })

local function find_castellan(game)
	return tactics.filter(game:units(), function(hero)
		return game:has_status(hero, "castellan")
	end)[1]
end

tw.victory("stormed", function(game)
	return not find_castellan(game) and { winners = { 1 } }
end, { scenario = "gatehouse", name = "the castellan has fallen" })

tw.victory("relieved", function(game)
	return game.round > game.options.deadline and { winners = { 2 } }
end, { scenario = "gatehouse", name = "the castle has held out" })

local function marks(game)
	local list = {}
	local castellan = find_castellan(game)
	if castellan then
		table.insert(list, { piece = castellan, seat = castellan.owner, text = "Castellan" })
	end
	if game.beacon then
		local score = `{game.seats[1].flames} : {game.seats[2].flames}`
		table.insert(list, { cell = game.beacon, art = "spark", text = score })
	end
	return list
end

return { find_castellan = find_castellan, marks = marks }
