local test = require("@turnwright/test")

local function bugs_at(first, second)
	return {
		pieces = {
			{ kind = "mech", seat = 1, at = "1,1" },
			{ kind = "bug", seat = 2, at = first },
			{ kind = "bug", seat = 2, at = second },
		},
	}
end

test("a mark bites a turn later", bugs_at("2,1", "5,4"), function(_, t)
	t.play("end", "mark b1 a1", "end")
	t.equal(t.piece("a1").wounds, 0)
	t.play("end")
	t.equal(t.piece("a1").wounds, 2)
end)

test("a pushed bug bites its friend", bugs_at("2,1", "1,2"), function(_, t)
	t.play("end", "mark b1 a1", "end")
	t.play("move a1 2,0", "punch a1 b1", "end")
	t.equal({ t.piece("a1").wounds, t.piece("b2").wounds }, { 0, 2 })
end)

test("bugs that collide are both hurt", bugs_at("2,1", "3,1"), function(_, t)
	t.play("punch a1 b1")
	t.equal({ t.piece("b1").wounds, t.piece("b2").wounds }, { 2, 1 })
end)

test("the AI marks", bugs_at("4,1", "5,4"), function(_, t)
	t.play("end")
	t.auto(2)
	t.happened("uses Mark")
end)
