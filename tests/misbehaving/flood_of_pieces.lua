local tw = require("@turnwright")

tw.on("turn_end", function(game)
	while true do game:spawn("skirmish:wolf", 1, false) end -- error: at most 10000 pieces
end)
