local tw = require("@turnwright")

while true do end -- error: ran for more than
