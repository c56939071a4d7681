-- How each scenario starts and is won.
local test = require("@turnwright/test")

local function pass(t, turns)
	for _ = 1, turns do
		t.play("end")
	end
end

local function kinds_of(game, seat)
	local kinds = {}
	for _, unit in game:units(seat) do
		table.insert(kinds, unit.kind)
	end
	return kinds
end

test("the battle has like armies, with a mage", { like = "battle" }, function(game, t)
	t.equal(kinds_of(game, 1), kinds_of(game, 2))
	t.equal(table.find(kinds_of(game, 1), "skirmish:mage") ~= nil, true)
end)

test("the keep falls to a piece on its hill", {
	like = "seize",
	pieces = { { kind = "swordsman", seat = 1, at = "12,3" }, { kind = "guardian", seat = 2, at = "0,0" } },
}, function(_, t)
	t.play("move a1 12,4")
	t.equal(t.result().winners, { 1 })
end)

test("the keep holds out for twenty rounds", { like = "seize" }, function(_, t)
	pass(t, 39)
	t.equal(t.result(), nil)
	pass(t, 1)
	t.equal(t.result().winners, { 2 })
end)

test("raiders come in waves until the eighth round ends", { like = "survive" }, function(game, t)
	t.equal(#game:units(2), 4)
	pass(t, 2)
	t.equal(#game:units(2), 7)
	pass(t, 13)
	t.equal(t.result(), nil)
	pass(t, 1)
	t.equal(t.result().winners, { 1 })
end)

test("the envoy wins by arriving, and nobody else does", {
	like = "escort",
	pieces = {
		{ kind = "envoy", seat = 1, at = "18,5" },
		{ kind = "rider", seat = 1, at = "19,4" },
		{ kind = "wolf", seat = 2, at = "0,4" },
	},
}, function(_, t)
	t.play("move a2 19,5", "move a2 19,4")
	t.equal(t.result(), nil)
	t.play("move a1 19,5")
	t.equal(t.result().winners, { 1 })
end)

test("the escort is lost with the envoy", { like = "escort" }, function(game, t)
	t.arrange(function()
		game:kill(t.piece("a1"))
	end)
	t.equal(t.result().winners, { 2 })
end)

test("in fog a piece sees five cells", {
	like = "escort",
	pieces = {
		{ kind = "envoy", seat = 1, at = "0,5" },
		{ kind = "wolf", seat = 2, at = "5,5" },
		{ kind = "wolf", seat = 2, at = "6,5" },
	},
}, function(game, t)
	t.equal({ game:sees(1, t.piece("b1")), game:sees(1, t.piece("b2")) }, { true, false })
end)

test("the grand melee is mirrored", { like = "melee50" }, function(game, t)
	local function opposite(cell)
		return game:cell(31 - cell.x, cell.y)
	end
	t.equal({ game.width, game.height, #game:units(1), #game:units(2) }, { 32, 32, 25, 25 })
	for _, cell in game:cells() do
		t.equal(opposite(cell).terrain, cell.terrain)
	end
	for _, unit in game:units(1) do
		t.equal({ opposite(unit.cell).piece.kind, unit.move, unit.cell.x // 8 }, { unit.kind, 5, 1 })
	end
end)
