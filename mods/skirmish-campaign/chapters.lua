-- How chapters start and end. Their maps and armies are in scenarios.toml.
local tw = require("@turnwright")
local company = require("./company")
local story = require("./story")

local function has_unit(game, seat, kind)
	for _, unit in game:units(seat) do
		if game:is(unit, kind) then
			return true
		end
	end
	return false
end

local function is_routed(game)
	return #game:enemies(1) == 0
end

local function is_leaderless(game)
	return not has_unit(game, 2, "margrave")
end

local CHAPTERS = {
	{ id = "ford", next = "riverbank", is_won = is_routed, reason = "the ford is clear" },
	{ id = "mill", next = "crossroads", is_won = is_routed, reason = "the mill is saved" },
	{ id = "tollhouse", is_won = is_leaderless, reason = "the Salt Road is open" },
}

local function declare_opening(id, number)
	tw.scenario(id, {
		setup = function(game)
			company.muster(game, number)
			story.tell(game, `{id}_opens`)
		end,
	})
end

-- The other way into the last chapter. It is `like` the tollhouse, and so ends in the same way.
declare_opening("water_gate", 3)

for number, chapter in CHAPTERS do
	declare_opening(chapter.id, number)

	-- This loads after Skirmish, so it is asked before the rout, which would name no next chapter.
	tw.victory(`{chapter.id}_over`, function(game)
		if not has_unit(game, 1, "warden") then
			return { winners = { 2 }, reason = "the Warden has fallen" }
		end
		return chapter.is_won(game)
			and { winners = game.seats[1].team, next = chapter.next, carry = company.baggage(game) }
	end, { scenario = chapter.id, name = chapter.reason })

	-- A victory only answers a question, so the last words are said on the death that decides it.
	tw.on("died", function(game, event)
		if game:is(event.piece, "warden") then
			story.tell(game, "warden_falls")
		elseif not game.concluded and has_unit(game, 1, "warden") and chapter.is_won(game) then
			game:set(game, "concluded", true)
			story.tell(game, `{chapter.id}_ends`)
		end
	end, { scenario = chapter.id })
end

-- Whether the last words have been said. One blast can cause several deaths.
tw.variable("concluded", { on = "match", default = false, shown = false })
