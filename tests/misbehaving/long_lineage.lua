local tw = require("@turnwright")

tw.status("s0", {})
for number = 1, 100 do
	tw.status(`s{number}`, { like = `s{number - 1}` }) -- error: in a chain of more than 32
end
