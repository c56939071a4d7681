local tw = require("@turnwright")
tw.variable("kept", { on = "match" })

tw.on("turn_end", function(game)
	local loop = {}
	loop.self = loop
	game:set(game, "kept", loop) -- error: contains itself
end)
