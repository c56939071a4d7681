local tw = require("@turnwright")

tw.on("turn_end", function(game)
	table.sort(table.create(8e6, 1), math.isnan) -- error: ran for more than
end)
