-- What the tests share: plain heroes, and boards small enough to read.
local tw = require("@turnwright")

-- It can do everything, and its numbers make percentages easy to see.
tw.unit("tester", {
	like = "hero",
	max_hp = 100,
	attack = 20,
	defense = 0,
	speed = 10,
	range = 4,
	abilities = { "strike", "shoot", "shove", "guard", "bolt", "hasten", "mend" },
})
-- It is too slow to have a turn in a short test.
tw.unit("dummy", { like = "tester", speed = 1 })

local support = {}

-- A scenario on flagstones. `heights` has a digit for each cell and `/` between rows, and `edges` has lines such
-- as "wall 0,0 1,0". Each piece is "KIND SEAT CELL", and perhaps the way that it faces and its wounds.
function support.board(heights, edges, ...)
	local rows = string.split(heights, "/")
	local lines = { `{#rows} {#rows[1]}`, string.rep(string.rep("F", #rows[1]) .. "\n", #rows), "elevation" }
	table.insert(lines, table.concat(rows, "\n"))
	for _, edge in edges do
		table.insert(lines, `edge {edge}`)
	end
	local pieces = {}
	for index, piece in { ... } do
		local kind, seat, at, facing, wounds = unpack(string.split(piece, " "))
		local set = { wounds = tonumber(wounds) or 0 }
		pieces[index] = { kind = kind, seat = tonumber(seat), at = at, facing = facing, set = set }
	end
	return { map = { text = table.concat(lines, "\n") }, pieces = pieces, game_setup = false }
end

-- Gives a command with a middling roll, and returns the health that b1 loses.
function support.damage(t, command)
	local before = t.piece("b1").hp
	t.dice(0)
	t.play(command)
	return before - t.piece("b1").hp
end

return support
