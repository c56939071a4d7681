-- The default AI is told nothing of these abilities, as it would not be of an add-on's.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")
local test = require("@turnwright/test")

tw.unit("pawn", { max_hp = 100, move = 2, damage = 20, attack = 5, defense = 5, speed = 1 })
tw.status("blessed", { turns = 3, modify = { attack = 5 } })

-- Declares an ability, and a creature called after it that has it and goes first.
local function caster(ability, keys)
	tw.ability(ability, keys)
	tw.unit(`{ability}_caster`, { like = "pawn", speed = 9, abilities = { ability } })
end

caster("mend", {
	target = "ally",
	range = 1,
	apply = function(game, _, ally)
		game:heal(ally, 40)
	end,
})
caster("bless", {
	target = "ally",
	range = { 1, 1 },
	apply = function(game, _, ally)
		game:add_status(ally, "blessed")
	end,
})
caster("call", {
	target = "empty",
	range = 1,
	apply = function(game, user, cell)
		game:spawn("pawn", user.owner, cell)
	end,
})
caster("ram", {
	target = "enemy",
	range = 1,
	apply = function(game, user, enemy)
		local _, obstacle = tactics.push(game, user, enemy, 1)
		if obstacle then
			game:damage(enemy, 15)
			game:damage(obstacle, 15)
		end
	end,
})
caster("blast", {
	target = "cell",
	range = 6,
	area = { burst = 1 },
	apply = function(game, _, _, cells)
		for _, piece in game:pieces_at(cells) do
			game:damage(piece, 30)
		end
	end,
})

-- A corridor, with the caster at its left end. Each other creature is `{ seat, x, wounds, statuses }`.
local function plays(name, ability, others, commands)
	local pieces = { { kind = `{ability}_caster`, seat = 1, at = "0,0" } }
	for _, other in others do
		local at, set = `{other[2]},0`, { wounds = other[3] or 0 }
		table.insert(pieces, { kind = "pawn", seat = other[1], at = at, set = set, statuses = other[4] })
	end
	local scenario = { like = "square", setup = false, pieces = pieces, map = { text = "1 9\nGGGGGGGGG" } }
	test(`the AI {name}`, scenario, function(_, t)
		for _, command in commands do
			t.equal(t.suggest(), command)
			t.play(command)
		end
	end)
end

plays("walks to a hurt ally and heals it", "mend", { { 1, 3, 60 }, { 2, 8 } }, { "move a1 2,0", "mend a1 a2" })
plays("heals nobody who is unhurt", "mend", { { 2, 8 } }, { "move a1 2,0", "end" })
plays("buffs an ally", "bless", { { 1, 1 }, { 2, 8 } }, { "bless a1 a2" })
plays("does not buff it twice", "bless", { { 1, 1, 0, { "blessed" } }, { 2, 8 } }, { "end" })
plays("summons", "call", { { 2, 8 } }, { "move a1 2,0", "call a1 1,0" })
plays("pushes one enemy into another", "ram", { { 2, 1 }, { 2, 2 } }, { "ram a1 b1" })
plays("strikes when a push would do nothing", "ram", { { 2, 1 } }, { "strike a1 b1" })
plays("blasts two enemies at once", "blast", { { 2, 4 }, { 2, 6 } }, { "blast a1 5,0" })
plays("keeps a blast off its ally", "blast", { { 1, 4 }, { 2, 5 } }, { "blast a1 6,0" })
