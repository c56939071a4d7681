local tw = require("@turnwright")

tw.on("turn_end", function(game)
	os.time() -- error: there is no global `os`
end)
