local tw = require("@turnwright")

goto done -- error: Luau has no `goto`
