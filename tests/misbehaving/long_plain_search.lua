local tw = require("@turnwright")

tw.on("turn_end", function(game)
	string.find(string.rep("a", 5e7), string.rep("a", 2e7) .. "b", 1, true) -- error: too long to search
end)
