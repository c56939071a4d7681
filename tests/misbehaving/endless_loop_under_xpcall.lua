local tw = require("@turnwright")

tw.on("turn_end", function(game)
	while true do xpcall(function() while true do end end, function() end) end -- error: ran for more than
end)
