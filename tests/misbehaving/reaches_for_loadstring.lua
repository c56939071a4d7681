local tw = require("@turnwright")

tw.on("turn_end", function(game)
	loadstring("return 1") -- error: there is no global `loadstring`
end)
