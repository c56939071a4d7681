local tw = require("@turnwright")

tw.on("turn_end", function(game)
	while true do game:log("spam") end -- error: 100000 events
end)
