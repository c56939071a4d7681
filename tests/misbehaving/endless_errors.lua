local tw = require("@turnwright")

tw.on("turn_end", function(game)
	while true do pcall(error) end -- error: ran for more than
end)
