local tw = require("@turnwright")
local history = {}

tw.on("turn_end", function(game)
	table.insert(history, game.round) -- error: `history` cannot be changed
end)
