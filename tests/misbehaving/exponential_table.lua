local tw = require("@turnwright")
tw.variable("hoard", { on = "match" })

tw.on("turn_end", function(game)
	local tree = {}
	for _ = 1, 22 do tree = { tree, tree, tree, tree } end
	game:set(game, "hoard", tree) -- error: ran for more than
end)
