local tw = require("@turnwright")

tw.on("turn_end", function(game)
	table.move({}, 1, 2 ^ 31 - 2, 2) -- error: moves at most
end)
