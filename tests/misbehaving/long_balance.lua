local tw = require("@turnwright")

tw.on("turn_end", function(game)
	string.rep("(", 1e7):find("%b()") -- error: more than 30000000 steps
end)
