local tw = require("@turnwright")
tw.status("vain", { modify = { attack = function(_, piece) return piece.attack end } }) -- error: too deeply

tw.on("turn_end", function(game)
	game:add_status(game:units()[1], "vain")
	local _ = game:units()[1].attack
end)
