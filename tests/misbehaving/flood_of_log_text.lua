local tw = require("@turnwright")

tw.on("turn_end", function(game)
	game:log(string.rep("x", 1e6)) -- error: at most 4096 bytes
end)
