local tw = require("@turnwright")
local a, b = string.rep("a", 2e7) .. "1", string.rep("a", 2e7) .. "2"
tw.on("log", function() return a < b end) -- error: seconds of processor time

tw.on("turn_end", function(game)
	for _ = 1, 50000 do game:log("again") end
end)
