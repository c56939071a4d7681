local tw = require("@turnwright")

tw.on("turn_end", function(game)
	collectgarbage("count") -- error: there is no global `collectgarbage`
end)
