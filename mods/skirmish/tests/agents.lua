-- The rules that the two AIs follow.
local tw = require("@turnwright")
local test = require("@turnwright/test")
local board = require("./support").board

tw.unit("post", { like = "dummy", move = 0 })
tw.unit("turret", { like = "post", range = 3 })
tw.unit("scout", { like = "dummy", move = 1 })
tw.unit("mortar", { like = "post", range = 6 })

local function expects(agent)
	return function(name, scenario, ...)
		local commands = { ... }
		test(`{agent} {name}`, scenario, function(_, t)
			for _, command in commands do
				t.equal(t.suggest(agent), command)
				t.play(command)
			end
		end)
	end
end

local ai, simple = expects("ai"), expects("skirmish:simple")

ai("takes a kill", board("PPP", "post 1 1,0", "post 2 0,0", "post 2 2,0 95"), "attack a1 b2")
ai("avoids a counterattack", board("PPPPP", "turret 1 2,0", "turret 2 0,0", "post 2 4,0"), "attack a1 b2")
ai("strikes from cover", board("PPP/FPW", "dummy 1 0,0", "post 2 1,1"), "move a1 0,1", "attack a1 b1")
ai("measures progress by the path", board("PPWP/PWWP/PPPP", "scout 1 1,0", "post 2 3,0"), "move a1 0,0")
ai("waits with nothing to do", board("PWP", "dummy 1 0,0", "dummy 2 2,0"), "wait a1", "end")
ai("walks into fire at 30% health", board("PPPPPPPP", "dummy 1 0,0 70", "mortar 2 7,0"), "move a1 4,0")
ai("keeps out of it under 30% health", board("PPPPPPPP", "dummy 1 0,0 71", "mortar 2 7,0"), "wait a1")

for _, culprit in { "b1", "b2" } do
	test(
		`ai remembers that {culprit} hurt its side`,
		board("PPPPP", "turret 1 2,0", "post 2 0,0", "post 2 4,0"),
		function(game, t)
			t.play("end")
			t.arrange(function()
				game:damage(t.piece("a1"), 1, { by = t.piece(culprit) })
			end)
			t.play("end")
			t.equal(t.suggest("ai"), `attack a1 {culprit}`)
		end
	)
end

simple(
	"goes in id order, and waits",
	board("PWPWP", "dummy 1 2,0", "dummy 1 0,0", "post 2 4,0"),
	"wait a1",
	"wait a2",
	"end"
)
simple(
	"goes where most enemies are in range",
	board("PPPP/PPPP", "dummy 1 0,1", "post 2 1,0", "post 2 2,1 1"),
	"move a1 1,1",
	"attack a1 b2"
)
simple("nears a distant enemy", board("PPPPPPPPPP", "dummy 1 0,0", "post 2 9,0"), "move a1 4,0", "wait a1")
simple("likes cover more than nearing", board("PFPPPPPPPP", "dummy 1 0,0", "post 2 9,0"), "move a1 1,0")
simple(
	"likes being within two more cells more than cover",
	board("PFPPPPP", "dummy 1 0,0", "post 2 6,0"),
	"move a1 3,0"
)
simple("breaks ties by the lowest cell", board("PP/PP", "dummy 1 0,0", "post 2 1,1"), "move a1 1,0")
simple("breaks ties by the lowest id", board("PPP", "post 1 1,0", "post 2 2,0", "post 2 0,0"), "attack a1 b1")
