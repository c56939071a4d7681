-- What follows any action: tokens go back, a noble visits, and the match may end.
local tw = require("@turnwright")
local tokens = require("./tokens")

local rules = tw.numbers("game")

local function willing_nobles(game, seat)
	local player, willing = game.seats[seat], {}
	for _, noble in ipairs(game:pile("nobles")) do
		if
			player.white_cards >= noble.white
			and player.blue_cards >= noble.blue
			and player.green_cards >= noble.green
			and player.red_cards >= noble.red
			and player.black_cards >= noble.black
		then
			table.insert(willing, noble)
		end
	end
	return willing
end

local function welcome(game, seat, noble)
	game:place(noble, { pile = "court", seat = seat })
	game:add(seat, "score", noble.prestige)
end

local function close_turn(game, seat)
	local excess = tokens.held(game.seats[seat]) - rules.most_tokens
	if excess > 0 then
		game:ask(seat, "return", { prompt = `Return a token: you have {excess} too many.` })
		return
	end
	local nobles = willing_nobles(game, seat)
	if #nobles == 1 then
		welcome(game, seat, nobles[1])
	elseif #nobles > 1 then
		game:ask(seat, "welcome", { prompt = "Which noble visits?" })
	end
end

tw.command("return", {
	options = tokens.ALL,
	allow = function(game, seat, token)
		if game.seats[seat][token] > 0 then
			return true
		end
		return false, `you have no {token}`
	end,
	apply = function(game, seat, token)
		tokens.give(game, seat, token, -1)
		close_turn(game, seat)
	end,
})

tw.command("welcome", { options = willing_nobles, apply = welcome })

-- Most points win, then fewest cards. A tie in both is shared.
tw.effect("score", function(game, reason)
	local winners, most, fewest = {}, -1, 0
	for seat, player in game.seats do
		local cards = game:pile_size("cards", seat)
		if player.score > most or (player.score == most and cards < fewest) then
			winners, most, fewest = { seat }, player.score, cards
		elseif player.score == most and cards == fewest then
			table.insert(winners, seat)
		end
	end
	game:finish({ winners = winners, reason = `{most} points and {fewest} cards{reason}` })
end)

tw.on("turn_end", function(game, event)
	close_turn(game, event.seat)
	if game.passes == #game.seats then
		game:after("score", ", when everyone had passed")
	end
end)

tw.on("round_end", function(game, event)
	for _, player in ipairs(game.seats) do
		if player.score >= rules.goal then
			game:after("score", "")
			return
		end
	end
	if event.round >= rules.last_round then
		game:after("score", `, after round {event.round}`)
	end
end)
