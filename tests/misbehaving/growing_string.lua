local tw = require("@turnwright")

tw.on("turn_end", function(game)
	local text = "x"
	while true do text ..= text end -- error: MB of memory
end)
