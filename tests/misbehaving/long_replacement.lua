local tw = require("@turnwright")

tw.on("turn_end", function(game)
	string.rep("a", 1e6):gsub("(b?)", string.rep("%1", 1e6)) -- error: more than 30000000 steps
end)
