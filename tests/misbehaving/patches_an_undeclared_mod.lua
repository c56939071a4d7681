local tw = require("@turnwright")

tw.patch("gems:game", { rounds = 1 }) -- error: does not depend on `gems`
