local tw = require("@turnwright")

tw.on("turn_end", function(game)
	local text, set = string.rep("a", 2 ^ 24), "[" .. string.rep("b", 2 ^ 20) .. "a]*c"
	text:gsub(set, "") -- error: more than 30000000 steps
end)
