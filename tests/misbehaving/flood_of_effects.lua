local tw = require("@turnwright")
tw.effect("later", function() end)

tw.on("turn_end", function(game)
	while true do game:schedule("later") end -- error: are waiting
end)
