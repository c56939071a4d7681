require("@turnwright/tactics").push = print -- error: cannot be changed
