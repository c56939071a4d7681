local tw = require("@turnwright")
local test = require("@turnwright/test")

-- What a file of tests declares holds for its tests alone.
tw.patch("curfew", { numbers = { last_round = 2 } })

test("the match is a draw after the last round", { like = "{{scenario}}" }, function(_, t)
	t.auto(nil, "random")
	t.happened("This is the last round.")
	t.equal(t.result().reason, "night falls")
end)
