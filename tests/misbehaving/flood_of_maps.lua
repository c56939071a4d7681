local tw = require("@turnwright")

for n = 1, 200 do tw.scenario("s" .. n, { map = { width = 1024, height = 1024 } }) end -- error: cells together
