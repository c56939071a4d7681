local test = require("@turnwright/test")

local function teams(first, second)
	return { options = { team_1 = first, team_2 = second, auto = false } }
end

test("a barricade takes a hero's blows", teams({ "lanes-siege:sapper@6" }, { "warden@12" }), function(_, t)
	t.dice(100)
	t.play("fortify a1", "strike b1 a1")
	t.equal({ t.piece("a1").wounds, t.piece("a2").wounds }, { 0, 17 - t.piece("a1").armour })
end)

test("a shell sets its target alight", teams({ "bombardier@0" }, { "warden@12" }), function(_, t)
	t.play("end", "shell a1 12")
	t.happened("takes 4 damage from fire")
end)

test("three to one wins when the round ends", teams({ "warden", "lancer", "archer" }, { "warden" }), function(_, t)
	t.play("end", "end", "end")
	t.equal(t.result(), nil)
	t.play("end")
	t.equal(t.result().winners, { 1 })
end)

test("the AI fortifies with no hints", teams({ "lanes-siege:sapper@6" }, { "warden@12" }), function(_, t)
	t.equal(t.suggest(), "fortify a1")
end)
