local tw = require("@turnwright")

tw.on("turn_end", function(game)
	local function down(n) return 1 + down(n + 1) end -- error: too deeply
	down(1)
end)
