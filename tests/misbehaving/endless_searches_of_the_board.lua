local tw = require("@turnwright")

tw.on("turn_end", function(game)
	local piece = game:units()[1]
	while true do game:path(piece, game:cell(7, 6)) end -- error: ran for more than
end)
