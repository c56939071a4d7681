local tw = require("@turnwright")

tw.on("turn_end", function(game)
	string.find(string.rep("a", 300), string.rep("a-", 30) .. "b") -- error: more than 30000000 steps
end)
