-- Dialogue. The lines are in story.toml.
local tw = require("@turnwright")
local scenes = require("./story.toml")

tw.event("dialogue", { text = "{speaker}: “{line}”" })

local story = {}

function story.tell(game, scene)
	for _, speech in scenes[scene] do
		game:emit("dialogue", { speaker = speech[1], line = speech[2] })
	end
end

return story
