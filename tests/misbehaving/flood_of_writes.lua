local tw = require("@turnwright")
tw.variable("tally", { on = "match" })

tw.on("turn_end", function(game)
	for n = 1, 1e9 do game:set(game, "tally", n) end -- error: more than
end)
