local tw = require("@turnwright")

tw.on("turn_end", function(game)
	for _ in { [{}] = 1, [{}] = 2 } do end -- error: no order that is the same
end)
