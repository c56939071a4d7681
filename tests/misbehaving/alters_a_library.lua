local tw = require("@turnwright")

string.rep = nil -- error: cannot be changed
