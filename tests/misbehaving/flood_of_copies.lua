local tw = require("@turnwright")

tw.status("vast", { numbers = { all = table.create(15000, 1) } })
for n = 1, 20000 do tw.status("s" .. n, { like = "vast" }) end -- error: copy more than
