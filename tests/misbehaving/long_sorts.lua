local tw = require("@turnwright")

tw.on("turn_end", function(game)
	local items = table.create(2000000, 1)
	while true do table.sort(items) end -- error: ran for more than
end)
