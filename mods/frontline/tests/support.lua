-- What the tests share: boards small enough to read.
local support = {}

-- A scenario on a map with `/` between its lines, which can end with `owner` lines.
-- Each piece is "KIND SEAT CELL", and then any variables, such as "ammo=1".
function support.board(map, ...)
	local lines, rows, pieces = string.split(map, "/"), 0, {}
	for _, line in lines do
		rows += if string.find(line, "^owner") then 0 else 1
	end
	for _, piece in { ... } do
		local kind, seat, at = unpack(string.split(piece, " "))
		local variables = {}
		for name, value in string.gmatch(piece, "(%a+)=(%d+)") do
			variables[name] = tonumber(value)
		end
		table.insert(pieces, { kind = kind, seat = tonumber(seat), at = at, set = variables })
	end
	return { map = { text = `{rows} {#lines[1]}\n{table.concat(lines, "\n")}` }, pieces = pieces }
end

-- The same, in fog.
function support.foggy_board(...)
	local scenario = support.board(...)
	scenario.fog = true
	return scenario
end

function support.give_funds(game, t, funds)
	t.arrange(function()
		game:set(1, "funds", funds)
	end)
end

return support
