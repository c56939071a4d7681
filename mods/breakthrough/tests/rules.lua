local test = require("@turnwright/test")

-- Leaves only these pawns, as { cell = seat }.
local function position(game, t, pawns)
	t.arrange(function()
		for _, pawn in game:pieces() do
			game:remove(pawn)
		end
		for cell, seat in pawns do
			game:spawn("pawn", seat, game:cell(cell))
		end
	end)
end

test("a pawn captures diagonally and never straight", {}, function(game, t)
	position(game, t, { ["3,3"] = 1, ["3,4"] = 2, ["4,4"] = 2 })
	t.equal(t.legal(), { "move 3,3 2,4", "move 3,3 4,4" })
	t.play("move 3,3 4,4")
	t.equal({ #game:pieces(2), t.result() }, { 1 })
end)

test("the far row wins", {}, function(game, t)
	position(game, t, { ["3,3"] = 1, ["0,1"] = 2 })
	t.play("move 3,3 3,4", "move 0,1 0,0")
	t.equal(t.result().winners, { 2 })
end)

test("capturing the last pawn wins", {}, function(game, t)
	position(game, t, { ["3,3"] = 1, ["2,4"] = 2 })
	t.play("move 3,3 2,4")
	t.equal(t.result().winners, { 1 })
end)
