local test = require("@turnwright/test")

local DEAL = { options = { deck_1 = {}, deck_2 = { "gems-guilds:opal_guild" }, deck_3 = {}, nobles = { 0, 1, 2 } } }

local function own_cards(game, t, colours)
	t.arrange(function()
		for _, colour in colours do
			game:set(1, `{colour}_cards`, 3)
		end
	end)
end

test("a guild is dealt with its level, and pays a gold", DEAL, function(game, t)
	t.equal(game:pile_size("gems:deck_2"), 30 + 5 - 4)
	own_cards(game, t, { "blue", "green" })
	t.play(`buy {game:pile("gems:market")[5].id}`)
	t.equal({ game.seats[1].gold, game.gold }, { 1, 4 })
end)

test("a reserve holds four", DEAL, function(_, t)
	for _ = 1, 8 do
		t.play("reserve_top 1")
	end
	t.refused("reserve_top 1", "your reserve is full")
end)

test("the third noble wins at once", DEAL, function(game, t)
	own_cards(game, t, { "white", "blue", "green", "red", "black" })
	for _ = 1, 2 do
		t.play("reserve_top 1", `welcome {game:pile("gems:nobles")[1].id}`, "reserve_top 1")
	end
	t.equal(t.result(), nil)
	t.play("reserve_top 1")
	t.equal({ t.result().winners, game.seats[1].score }, { { 1 }, 9 })
end)
