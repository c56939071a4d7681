local tw = require("@turnwright")
local turns = 0

tw.on("turn_end", function(game)
	turns += 1 -- error: a hook assigns `turns`
end)
