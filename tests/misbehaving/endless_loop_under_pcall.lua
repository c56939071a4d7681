local tw = require("@turnwright")

tw.on("turn_end", function(game)
	while true do pcall(function() while true do end end) end -- error: ran for more than
end)
