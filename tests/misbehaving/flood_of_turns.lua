local tw = require("@turnwright")

tw.on("turn_end", function(game)
	while true do game:grant_turn(1) end -- error: 1000000 changes
end)
