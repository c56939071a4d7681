-- What the tests share: plain units, and boards small enough to read.
local tw = require("@turnwright")

tw.unit("dummy", { like = "soldier", max_hp = 100, attack = 20, defense = 5 })
for _, weapon in { "sword", "spear", "axe" } do
	tw.unit(`dummy_{weapon}`, { like = "dummy", weapon = weapon })
end

local support = {}

-- A scenario on a map with `/` between its rows. Each piece is "KIND SEAT CELL", and perhaps its wounds.
function support.board(map, ...)
	local rows, pieces = string.split(map, "/"), {}
	for _, piece in { ... } do
		local kind, seat, at, wounds = unpack(string.split(piece, " "))
		table.insert(pieces, { kind = kind, seat = tonumber(seat), at = at, set = { wounds = tonumber(wounds) or 0 } })
	end
	return { map = { text = `{#rows} {#rows[1]}\n{table.concat(rows, "\n")}` }, pieces = pieces }
end

-- The health that each of some pieces has lost.
function support.wounds(t, ...)
	local list = {}
	for _, id in { ... } do
		table.insert(list, t.piece(id).wounds)
	end
	return list
end

return support
