local test = require("@turnwright/test")

local function drop(t, columns)
	for x in string.gmatch(columns, "%d") do
		t.play(`drop {x}`)
	end
end

test("discs stack from the bottom until the column is full", {}, function(game, t)
	drop(t, "333333")
	t.equal({ game:cell(3, 5).piece.owner, game:cell(3, 0).piece.owner }, { 1, 2 })
	t.refused("drop 3", "not among the options")
end)

test("four on a diagonal win", {}, function(_, t)
	drop(t, "0112232336")
	t.equal(t.result(), nil)
	drop(t, "3")
	t.equal(t.result().winners, { 1 })
end)

test("a full board with no line is a draw", {}, function(_, t)
	drop(t, "436014551150160155104632660465204242223333")
	t.equal(t.result().winners, {})
end)
