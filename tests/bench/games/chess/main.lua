-- Chess, written plainly. It is timed as it is, and is not to be tuned. A pawn becomes a queen, and
-- fifty moves with no capture or pawn move are a draw.
local tw = require("@turnwright")

local STRAIGHT = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
local DIAGONAL = { { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 } }
local AROUND = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 } }
local JUMPS = { { 1, 2 }, { 2, 1 }, { -1, 2 }, { -2, 1 }, { 1, -2 }, { 2, -1 }, { -1, -2 }, { -2, -1 } }
local WAYS = { rook = STRAIGHT, bishop = DIAGONAL, queen = AROUND, king = AROUND, knight = JUMPS }
local BACK_ROW = { "rook", "knight", "bishop", "queen", "king", "bishop", "knight", "rook" }
local FORWARD, HOME = { -1, 1 }, { 7, 0 }

tw.property("role", { default = "" })
tw.variable("moved", { default = false })
tw.variable("king", { on = "seat" })
tw.variable("passed_over", { on = "match" })
tw.variable("quiet", { on = "match", default = 0 })
for role, glyph in { pawn = "P", rook = "R", knight = "N", bishop = "B", queen = "Q", king = "K" } do
	tw.piece(role, { glyph = glyph, role = role })
end

tw.game({
	order = "seats",
	topology = "square8",
	map = { width = 8, height = 8 },
	rounds = 1000,
	setup = function(game)
		for seat = 1, 2 do
			for x = 0, 7 do
				local piece = game:spawn(BACK_ROW[x + 1], seat, game:cell(x, HOME[seat]))
				if piece.role == "king" then
					game:set(seat, "king", piece)
				end
				game:spawn("pawn", seat, game:cell(x, HOME[seat] + FORWARD[seat]))
			end
		end
	end,
})

-- Whether the other seat attacks `cell`, once a piece of `seat` has gone from `from` to `to` and taken on `taken`.
local function attacked(game, seat, cell, from, to, taken)
	local function enemy_at(at)
		return at and at ~= taken and at.piece and at.piece.owner ~= seat and at.piece.role
	end
	for _, d in JUMPS do
		if enemy_at(game:shift(cell, d[1], d[2])) == "knight" then
			return true
		end
	end
	for _, d in AROUND do
		local at, distance = game:shift(cell, d[1], d[2]), 1
		while at and at ~= to and (at == from or at == taken or not at.piece) do
			at, distance = game:shift(at, d[1], d[2]), distance + 1
		end
		local role, slanted = enemy_at(at), d[1] ~= 0 and d[2] ~= 0
		if role == "queen" or role == (if slanted then "bishop" else "rook") then
			return true
		elseif distance == 1 and (role == "king" or (role == "pawn" and slanted and d[2] == FORWARD[seat])) then
			return true
		end
	end
	return false
end

local function pawn_moves(game, seat, from, moves)
	local ahead = game:shift(from, 0, FORWARD[seat])
	if not ahead.piece then
		table.insert(moves, ahead)
		local leap = game:shift(ahead, 0, FORWARD[seat])
		if not from.piece.moved and not leap.piece then
			table.insert(moves, leap)
		end
	end
	for side = -1, 1, 2 do
		local to = game:shift(ahead, side, 0)
		if to and (to == game.passed_over or (to.piece and to.piece.owner ~= seat)) then
			table.insert(moves, to)
		end
	end
end

local function castlings(game, seat, from, moves)
	for side = -1, 1, 2 do
		local beside = game:shift(from, side, 0)
		local at = beside
		while at and not at.piece do
			at = game:shift(at, side, 0)
		end
		local is_ready = at and at.piece.role == "rook" and not at.piece.moved
		if is_ready and not attacked(game, seat, from) and not attacked(game, seat, beside, from) then
			table.insert(moves, game:shift(beside, side, 0))
		end
	end
end

local function moves_of(game, seat, from)
	local role, moves = from.piece.role, {}
	if role == "pawn" then
		pawn_moves(game, seat, from, moves)
		return moves
	end
	for _, d in WAYS[role] do
		local to = game:shift(from, d[1], d[2])
		while to and not (to.piece and to.piece.owner == seat) do
			table.insert(moves, to)
			if to.piece or role == "king" or role == "knight" then
				break
			end
			to = game:shift(to, d[1], d[2])
		end
	end
	if role == "king" and not from.piece.moved then
		castlings(game, seat, from, moves)
	end
	return moves
end

-- The cell whose piece a move would take.
local function taken_by(game, from, to)
	return if from.piece.role == "pawn" and to == game.passed_over then game:cell(to.x, from.y) else to
end

local function is_safe(game, seat, from, to)
	local king = game.seats[seat].king.cell
	local safe = not attacked(game, seat, if king == from then to else king, from, to, taken_by(game, from, to))
	return safe, "that leaves the king in check"
end

tw.command("move", {
	args = { { type = "cell", options = "own" }, { type = "cell", options = moves_of, allow = is_safe } },
	apply = function(game, seat, from, to)
		local piece, taken = from.piece, taken_by(game, from, to).piece
		local is_pawn = piece.role == "pawn"
		if taken then
			game:remove(taken)
		end
		game:place(piece, to)
		game:set(piece, "moved", true)
		if piece.role == "king" and math.abs(to.x - from.x) == 2 then
			local rook = game:cell(if to.x > from.x then 7 else 0, to.y).piece
			game:place(rook, game:cell((from.x + to.x) // 2, to.y))
			game:set(rook, "moved", true)
		elseif is_pawn and to.y == HOME[3 - seat] then
			game:transform(piece, { kind = "queen" })
		end
		local has_leapt = is_pawn and math.abs(to.y - from.y) == 2
		game:set(game, "passed_over", if has_leapt then game:shift(from, 0, FORWARD[seat]) else nil)
		game:set(game, "quiet", if taken or is_pawn then 0 else game.quiet + 1)
		if game.quiet >= 100 then
			game:finish({ winners = {}, reason = "fifty quiet moves" })
		end
	end,
})

tw.command("stop", {
	last_resort = true,
	apply = function(game, seat)
		local is_mate = attacked(game, seat, game.seats[seat].king.cell)
		game:finish(
			if is_mate then { winners = { 3 - seat }, reason = "mate" } else { winners = {}, reason = "stalemate" }
		)
	end,
})
