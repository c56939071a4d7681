local test = require("@turnwright/test")

local function rout(game, t)
	t.arrange(function()
		for _, enemy in game:enemies(1) do
			game:kill(enemy)
		end
	end)
end

local function lay(game, t, item, at)
	t.arrange(function()
		game:spawn(item, nil, game:cell(at))
	end)
end

for level, chapter in { "ford", "mill", "tollhouse" } do
	test(`{chapter} starts by itself, with a company of level {level}`, { like = chapter }, function(game, t)
		t.equal(#game:units(1), 5)
		t.equal({ t.piece("a1").level, t.piece("a1").max_hp }, { level, 45 + 3 * level })
	end)

	test(`{chapter} is lost with the Warden`, { like = chapter }, function(game, t)
		t.arrange(function()
			game:kill(t.piece("a1"))
		end)
		t.happened("Cleric: “The Warden is down!")
		t.equal({ t.result().winners, t.result().next == nil }, { { 2 }, true })
	end)
end

test("clearing the ford hands the survivors on to the camp", { like = "ford" }, function(game, t)
	t.play("move a1 3,4")
	t.arrange(function()
		game:damage(t.piece("b1"), 1, { by = t.piece("a1") })
		game:kill(t.piece("a2"))
	end)
	rout(game, t)
	t.happened("That is the mill")
	local result = t.result()
	t.equal({ result.winners, result.next }, { { 1 }, "skirmish-campaign:riverbank" })
	t.equal({ #result.carry.members, result.carry.silver }, { 4, 60 })
	local warden = result.carry.members[1]
	t.equal({ warden.set.own_name, warden.set.portrait, warden.set.experience }, { "Maren", "portrait_6", 10 })
	t.equal(warden.carried[1].kind, "skirmish-campaign:tonic")
end)

test("the company of an old save returns with what it had, and novices replace the fallen", {
	like = "tollhouse",
	carry = {
		{ kind = "skirmish-campaign:warden", experience = 130, items = { "skirmish-campaign:whetstone" } },
		{ kind = "skirmish-campaign:poacher", experience = 20, items = {} },
	},
}, function(game, t)
	t.equal({ t.piece("a1").level, t.piece("a1").attack, #game:carried(t.piece("a1")) }, { 2, 16 + 1 + 2, 1 })
	local novice, poacher = game:cell("2,4").piece, game:cell("1,6").piece
	t.equal({ #game:units(1), novice.name, novice.experience }, { 6, "Hob", 0 })
	t.equal({ poacher.name, poacher.experience, game.round }, { "Finch", 20, 1 })
end)

test("a kill earns experience, and a hundred a level", { like = "ford" }, function(game, t)
	t.arrange(function()
		game:damage(t.piece("a2"), 1, { by = t.piece("a1") })
		game:add(t.piece("a1"), "experience", 60)
		game:damage(t.piece("b1"), 99, { by = t.piece("a1") })
	end)
	t.happened("reaches level 2")
	t.equal({ t.piece("a1").experience, t.piece("a1").attack, t.piece("a1").defense }, { 100, 17, 8 })
end)

test("the company picks items up on its way, and enemies do not", { like = "ford" }, function(game, t)
	lay(game, t, "buckler", "2,4")
	lay(game, t, "buckler", "9,5")
	t.play("move a1 3,4", "end", "move b1 9,5")
	t.equal({ #game:carried(t.piece("a1")), t.piece("a1").defense, #game:carried(t.piece("b1")) }, { 2, 9, 0 })
end)

test("a tonic is drunk once, when hurt, and takes no action", { like = "ford" }, function(game, t)
	t.play("move a1 3,4")
	t.refused("drink a1", "not hurt")
	t.arrange(function()
		game:damage(t.piece("a1"), 25)
	end)
	t.play("drink a1")
	t.equal({ t.piece("a1").wounds, t.piece("a1").acted }, { 5, false })
	t.refused("drink a1", "does not have")
end)

test("the Warden recruits the poacher, who marches on", { like = "mill" }, function(game, t)
	t.refused("recruit a1 a3", "nobody's side")
	t.arrange(function()
		game:place(t.piece("a1"), game:cell("4,7"))
	end)
	t.play("recruit a1 n1")
	t.happened("Poacher: “")
	t.equal(t.piece("n1").owner, 1)
	rout(game, t)
	t.equal(#t.result().carry.members, 6)
end)

test("the militia are allies, and share the win", { like = "mill" }, function(game, t)
	t.equal(game:relation(t.piece("a1"), t.piece("c1")), "ally")
	rout(game, t)
	t.equal({ t.result().winners, t.result().next }, { { 1, 3 }, "skirmish-campaign:crossroads" })
end)

for _, chapter in { "tollhouse", "water_gate" } do
	test(`{chapter} ends the campaign with the Margrave, whoever else stands`, { like = chapter }, function(game, t)
		t.arrange(function()
			game:kill(t.piece("b1"))
		end)
		t.happened("The road is open")
		t.equal({ t.result().winners, t.result().next == nil }, { { 1 }, true })
	end)
end
