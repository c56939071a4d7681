local tw = require("@turnwright")

tw.on("turn_end", function(game)
	local all = {}
	while true do table.insert(all, table.create(100000, 0)) end -- error: MB of memory
end)
