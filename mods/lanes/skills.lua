-- What skills do. Their cooldowns and numbers are in abilities.toml.
local tw = require("@turnwright")
local tactics = require("@turnwright/tactics")
local combat = require("./combat")
local formation = require("./formation")

local strike = tw.numbers("strike")
tw.ability("strike", {
	options = formation.everyone,
	allow = formation.is_exposed,
	apply = function(game, user, target)
		combat.hit(game, user, { target }, strike.power)
	end,
})

local stagger = tw.numbers("stagger")
tw.ability("stagger", {
	options = formation.everyone,
	allow = formation.is_exposed,
	apply = function(game, user, target)
		combat.hit(game, user, { target }, stagger.power)
		game:add_status(target, "staggered", { by = user })
	end,
})

local impale = tw.numbers("impale")
tw.ability("impale", {
	usable = function(game, user)
		return #formation.opposite(game, user) > 0, "no enemy stands in the opposite column"
	end,
	apply = function(game, user)
		combat.hit(game, user, formation.opposite(game, user), impale.power)
	end,
})

local sweep = tw.numbers("sweep")
tw.ability("sweep", {
	apply = function(game, user)
		combat.hit(game, user, formation.exposed(game, user), sweep.power)
	end,
})

local volley = tw.numbers("volley")
tw.ability("volley", {
	options = function(game, user)
		return game.seats[formation.opponent(user.owner)].lanes
	end,
	allow = function(game, user, lane)
		return #formation.lane(game, formation.opponent(user.owner), lane) > 0, `no enemy is in the {lane} lane`
	end,
	apply = function(game, user, lane)
		combat.hit(game, user, formation.lane(game, formation.opponent(user.owner), lane), volley.power)
	end,
})

local shell = tw.numbers("shell")
tw.ability("shell", {
	options = function(game, user)
		local cells = {}
		for index, enemy in game:enemies(user) do
			cells[index] = enemy.cell
		end
		-- The others are listed only to be refused with a reason.
		local all = game:cells()
		return table.move(all, 1, #all, #cells + 1, cells)
	end,
	allow = function(_, user, cell)
		return cell.piece ~= nil and cell.piece.owner ~= user.owner, "no enemy stands there"
	end,
	apply = function(game, user, cell)
		combat.hit(game, user, game:pieces_at(cell), shell.power)
	end,
})

local storm = tw.numbers("storm")
tw.ability("storm", {
	apply = function(game, user)
		combat.hit(game, user, tactics.sample(game, game:enemies(user), storm.bolts), storm.power)
	end,
})

local ambush = tw.numbers("ambush")
tw.ability("ambush", {
	apply = function(game, user)
		local prey = tactics.least(game:enemies(user), function(enemy)
			return enemy.hp
		end)
		combat.hit(game, user, { prey }, ambush.power)
	end,
})

local mend = tw.numbers("mend")
tw.ability("mend", {
	usable = function(game, user)
		return formation.weakest(game:allies(user)).wounds > 0, "no ally is hurt"
	end,
	apply = function(game, user)
		game:heal(formation.weakest(game:allies(user)), user.attack * mend.power // 100, { by = user })
	end,
})

tw.ability("rally", {
	apply = function(game, user)
		for _, ally in formation.lane(game, user.owner, user.cell.tags.lane) do
			game:add_status(ally, "emboldened", { by = user })
		end
	end,
})

local whistle = tw.numbers("whistle")
tw.ability("whistle", {
	usable = function(game, user)
		local hounds = 0
		for _, fighter in game:pieces_at(user) do
			hounds += if game:is(fighter, "hound") then 1 else 0
		end
		return hounds < whistle.pack, `a position has room for {whistle.pack} hounds`
	end,
	apply = function(game, user)
		game:spawn("hound", user.owner, user.cell)
	end,
})
