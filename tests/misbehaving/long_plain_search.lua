local tw = require("@turnwright")

tw.on("turn_end", function(game)
	local text = string.rep("a", 5e7)
	while true do string.find(text, "ab", 1, true) end -- error: more than 30000000 steps
end)
