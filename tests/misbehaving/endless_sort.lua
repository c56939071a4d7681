local tw = require("@turnwright")

tw.on("turn_end", function(game)
	table.sort({ 3, 2, 1 }, function() while true do end end) -- error: ran for more than
end)
