local tw = require("@turnwright")

tw.on("turn_end", function(game)
	local zeros = "0"
	for _ = 1, 26 do zeros ..= zeros end
	while zeros + 0 == 0 do end -- error: seconds of processor time
end)
