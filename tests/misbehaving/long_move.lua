local tw = require("@turnwright")

tw.on("turn_end", function(game)
	local items = table.create(4000000, 1)
	while true do table.move(items, 2, #items, 1) end -- error: more than 30000000 steps
end)
