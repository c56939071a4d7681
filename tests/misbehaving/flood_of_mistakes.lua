local tw = require("@turnwright")

for n = 1, 20000 do tw.status("s" .. n, { abilities = { "none" .. n } }) end -- error: there is no ability
