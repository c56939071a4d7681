local tw = require("@turnwright")

tw.on("turn_end", function(game)
	string.rep("a", 1e6):gsub(".", string.rep("b", 1e6)) -- error: more than 30000000 steps
end)
