local tw = require("@turnwright")

tw.on("turn_end", function(game)
	local text, set = string.rep("a", 2 ^ 24), "[" .. string.rep("b", 2 ^ 20) .. "a]*c"
	for _ in text:gmatch(set) do end -- error: more than 30000000 steps
end)
