local tw = require("@turnwright")
tw.variable("hoard", { on = "match" })

tw.on("turn_end", function(game)
	local text = string.rep("x", 1e6)
	while true do game:set(game, "hoard", text) end -- error: ran for more than
end)
