local test = require("@turnwright/test")

test("the rookie gives commands that are allowed", { like = "{{scenario}}" }, function(_, t)
	t.auto(3, "{{id}}:rookie")
	t.equal(table.find(t.legal(), t.suggest("{{id}}:rookie")) ~= nil, true)
end)
