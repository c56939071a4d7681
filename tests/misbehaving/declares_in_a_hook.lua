local tw = require("@turnwright")

tw.on("turn_end", function(game)
	tw.status("late", {}) -- error: only while the mod loads
end)
