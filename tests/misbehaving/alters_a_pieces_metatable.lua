local tw = require("@turnwright")

tw.on("turn_end", function(game)
	setmetatable(game:units()[1], {}) -- error: protected metatable
end)
