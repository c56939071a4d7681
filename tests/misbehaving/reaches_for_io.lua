local tw = require("@turnwright")

tw.on("turn_end", function(game)
	io.open("/etc/hostname") -- error: there is no global `io`
end)
