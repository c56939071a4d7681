local tw = require("@turnwright")

tw.on("turn_end", function(game)
	local a, b = string.rep("a", 2e7) .. "1", string.rep("a", 2e7) .. "2"
	while a < b do end -- error: seconds of processor time
end)
