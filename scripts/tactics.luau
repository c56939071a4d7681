--!strict
-- The tactics kit: what most games of units on a board need. `require("@turnwright/tactics")`.

local tactics = {}

-- A win condition: the last team with a unit on the board wins, and with none left it is a draw.
function tactics.last_team_standing(game: Game): Result?
	local teams, seat = game:teams_left()
	if teams > 1 then
		return nil
	end
	return { winners = if seat then game.seats[seat].team else {} }
end

-- Places an army for each seat, as far apart as the map allows. `armies[seat]` lists kinds, from the back row to the
-- front. It uses only cells that the first kind of the first army can walk between.
function tactics.deploy(game: Game, armies: { { string } })
	local size = 0
	for _, army in armies do
		size = math.max(size, #army)
	end
	local camps = game:camps(armies[1][1], #armies, size)
	for seat, army in armies do
		for rank, kind in army do
			local cell = camps[seat][rank]
			if not (cell and game:spawn(kind, seat, cell)) then
				error(`the map has no room for {#armies} armies of {size} on connected cells`, 2)
			end
		end
	end
end

-- Pushes a piece directly away from `origin`, by up to `cells` cells. Returns how far it went, and the piece that
-- stopped it, if any. An impassable edge or ground too high to climb also stops it, but a drop does not.
function tactics.push(game: Game, origin: Piece | Cell, piece: Piece, cells: number): (number, Piece?)
	local start = piece.cell
	if not (piece.alive and start) then
		return 0, nil
	end
	local pushed, is_past = 0, false
	for _, cell in game:ray(origin, start, game:distance(origin, start) + cells + 1) do
		if is_past and pushed < cells then
			local _, hindrance = game:step_cost(piece, piece, cell)
			if hindrance == "edge" or hindrance == "climb" then
				return pushed, nil
			elseif not game:place(piece, cell) then
				return pushed, cell.piece
			end
			pushed += 1
		end
		is_past = is_past or cell == start
	end
	return pushed, nil
end

-- The nearest cell to `cell`, within `radius`, on which a piece of a kind can be put.
function tactics.free_cell_near(game: Game, kind: string, cell: Cell, radius: number): Cell?
	for distance = 0, radius do
		for _, candidate in game:within(cell, distance, distance) do
			if game:fits(kind, candidate) then
				return candidate
			end
		end
	end
	return nil
end

-- The items that `keep` accepts, in their order.
function tactics.filter<T>(items: { T }, keep: (T) -> boolean): { T }
	local kept: { T } = {}
	for _, item in ipairs(items) do
		if keep(item) then
			table.insert(kept, item)
		end
	end
	return kept
end

-- The item with the lowest `measure`, and that value. In a tie, the first item wins.
function tactics.least<T>(items: { T }, measure: (T) -> number): (T?, number)
	local best: T? = nil
	local lowest = math.huge
	for _, item in ipairs(items) do
		local value = measure(item)
		if value < lowest then
			best, lowest = item, value
		end
	end
	return best, lowest
end

local function precedes(a: { number }, b: { number }): boolean
	for position, value in ipairs(a) do
		if value ~= b[position] then
			return value < b[position]
		end
	end
	return false
end

-- Like `least`, but `rank` returns several numbers. The first decides, the second breaks ties, and so on.
function tactics.first_by<T>(items: { T }, rank: (T) -> { number }): (T?, { number }?)
	local best: T? = nil
	local lowest: { number }? = nil
	for _, item in ipairs(items) do
		local value = rank(item)
		if not lowest or precedes(value, lowest) then
			best, lowest = item, value
		end
	end
	return best, lowest
end

-- Up to `count` different items, drawn with the match's dice.
function tactics.sample<T>(game: Game, items: { T }, count: number): { T }
	local left = table.clone(items)
	local drawn: { T } = {}
	while #drawn < count and #left > 0 do
		local position = game:roll(1, #left)
		table.insert(drawn, left[position])
		table.remove(left, position)
	end
	return drawn
end

return tactics
