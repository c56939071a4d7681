local tw = require("@turnwright")

tw.on("turn_end", function(game)
	local function down() pcall(down) end -- error: too deeply
	down()
end)
