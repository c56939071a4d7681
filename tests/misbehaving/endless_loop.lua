local tw = require("@turnwright")

tw.on("turn_end", function(game)
	while true do end -- error: ran for more than
end)
