local test = require("@turnwright/test")

test("a marked cell is refused", {}, function(_, t)
	t.play("mark 1,1")
	t.refused("mark 1,1", "needs an empty cell")
end)

test("a diagonal wins", {}, function(_, t)
	t.play("mark 0,0", "mark 2,0", "mark 1,0", "mark 1,1", "mark 2,2", "mark 0,2")
	t.equal(t.result().winners, { 2 })
end)

test("a full board with no line is a draw", {}, function(_, t)
	t.play("mark 0,0", "mark 1,1", "mark 2,2", "mark 1,0", "mark 1,2", "mark 0,2", "mark 2,0", "mark 2,1", "mark 0,1")
	t.equal(t.result().winners, {})
end)
