-- A veteran gains experience for what it does, and levels for experience.
local tw = require("@turnwright")

local numbers = tw.numbers("veteran")

tw.variable("experience", { default = 0 })
tw.variable("level", { default = 1 })

local experience = {}

-- Adds experience, and the levels that come with it. Returns whether there were any.
function experience.grant(game, unit, points)
	game:add(unit, "experience", points)
	local levels = math.min(numbers.highest_level, 1 + unit.experience // numbers.per_level) - unit.level
	if levels > 0 then
		game:add(unit, "level", levels)
		for stat, gain in numbers.gains do
			game:add(unit, stat, gain * levels)
		end
	end
	return levels > 0
end

tw.event("promoted", { text = "{piece} reaches level {level}." })

-- Each event that earns experience: which number says how much, and whom it must befall.
for event_name, deed in
	{
		damaged = { reward = "deed", relation = "enemy" },
		died = { reward = "kill", relation = "enemy" },
		healed = { reward = "deed", relation = "ally" },
	}
do
	tw.on(event_name, function(game, event)
		local doer = event.by
		if not (doer and doer.alive and game:has_status(doer, "veteran")) then
			return
		end
		if game:relation(doer, event.piece) == deed.relation and experience.grant(game, doer, numbers[deed.reward]) then
			game:emit("promoted", { piece = doer, level = doer.level })
		end
	end)
end

return experience
