local tw = require("@turnwright")

for n = 1, 1e9 do tw.status("s" .. n, { turns = 1 }) end -- error: ran for more than
