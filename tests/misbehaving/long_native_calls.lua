local tw = require("@turnwright")

tw.on("turn_end", function(game)
	local items = table.create(4000000, 1)
	while true do table.find(items, 2) end -- error: more than 30000000 steps
end)
