local test = require("@turnwright/test")

local function member(kind, record)
	local copy = table.clone(record or {})
	copy.kind = kind
	copy.statuses = copy.statuses or { veteran = true }
	return copy
end

local function after_camp(warden)
	return { members = { member("warden", warden) }, spares = {}, silver = 5, has_camped = true }
end

test("a camp heals wounds and poison, and keeps levels", {
	like = "riverbank",
	carry = {
		members = {
			member("warden", {
				set = { wounds = 20, experience = 100, level = 2 },
				bonuses = { attack = 1 },
				statuses = { veteran = true, ["skirmish:poisoned"] = 2 },
			}),
		},
		spares = {},
		silver = 0,
	},
}, function(game, t)
	local warden = t.piece("a1")
	t.equal({ warden.wounds, warden.attack, game:has_status(warden, "skirmish:poisoned") }, { 0, 17, false })
	t.play("choose leave")
	t.equal(t.result().next, "skirmish-campaign:mill")
end)

test("what is bought is carried on, and works once it is handed out", { like = "riverbank" }, function(_, t)
	t.play("choose mail_coat", "choose swift_boots")
	t.refused("choose mail_coat", "sold out")
	t.refused("choose steel_blade", "20 short")
	t.play("choose leave")
	local defense = t.piece("a1").defense
	t.play("choose a1", "choose spare")
	t.equal(t.piece("a1").defense, defense + 3)
	t.play("choose ready")
	local carry = t.result().carry
	t.equal(
		{ carry.silver, carry.members[1].carried[1].kind, carry.spares[1].kind },
		{ 10, "skirmish-campaign:mail_coat", "skirmish-campaign:swift_boots" }
	)
end)

for _, road in { "tollhouse", "water_gate" } do
	test(`the fork can lead to {road}`, { like = "crossroads" }, function(_, t)
		t.play("choose leave", `choose {road}`)
		t.equal(t.result().next, `skirmish-campaign:{road}`)
	end)
end

test("four go by boat, and who stays is still of the company", {
	like = "water_gate",
	carry = after_camp(),
}, function(game, t)
	t.refused("choose a1", "always goes")
	t.play("choose a2", "choose a3", "choose a5")
	t.equal(t.legal(), { "done" })
	t.play("done", "choose 9,7", "decline")
	t.equal({ #game:units(1), t.piece("a1").cell.id, t.piece("a4").cell == nil }, { 4, "9,7", true })
	t.refused("wait a4")
	t.arrange(function()
		game:kill(t.piece("b1"))
	end)
	t.equal(#t.result().carry.members, 5)
end)

test("blows wear out a blade and a coat", {
	like = "mill",
	carry = after_camp({ carried = { { kind = "steel_blade", set = { equipment_uses = 1 } }, { kind = "mail_coat" } } }),
}, function(game, t)
	t.play("done", "decline")
	t.arrange(function()
		game:place(t.piece("b2"), game:cell("1,7"))
	end)
	t.play("attack a1 b2")
	t.happened("Steel Blade a2 breaks.")
	t.equal({ t.piece("a1").attack, t.piece("a3").equipment_uses }, { 16, 7 })
end)

test("the AI spends its silver, and hands out all that it buys", { like = "riverbank" }, function(_, t)
	t.auto(20)
	t.equal({ t.result().carry.silver, t.result().carry.spares }, { 0, {} })
end)
