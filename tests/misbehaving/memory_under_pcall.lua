local tw = require("@turnwright")

tw.on("turn_end", function(game)
	while true do pcall(string.rep, "x", 1e9) end -- error: MB of memory
end)
