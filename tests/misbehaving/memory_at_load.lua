local tw = require("@turnwright")

local all = {}
while true do table.insert(all, table.create(100000, 0)) end -- error: MB of memory
