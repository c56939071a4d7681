--!strict
-- Who goes into a battle, and where each starts. `require("@turnwright/deployment")`.

local tw = require("@turnwright")

--- Limits on who goes.
export type Limits = {
	--- The members that must go.
	required: { Piece }?,
	--- The most that can go, with the required ones; all unless given.
	limit: number?,
}

local deployment = {}

--- Keeps units that are set aside out of the battle: each round they have no points and no action.
--- Call it once, while the mod loads.
function deployment.declare()
	tw.on("round_start", function(game: Game)
		for _, piece in game:pieces() do
			if piece.category == "unit" and not (piece.cell or piece.carrier or piece.pile) then
				game:exhaust(piece)
			end
		end
	end)
end

--- Lets a seat pick who joins the battle: the `required` members, and others up to a total of `limit`. At least one
--- joins, if any can. Returns them in the order of `members`.
function deployment.pick(game: Game, seat: number, members: { Piece }, limits: Limits?): { Piece }
	local required: { Piece } = limits and limits.required or {}
	local limit = limits and limits.limit or #members
	if #required > limit then
		error(`{#required} members are required, but the limit is {limit}`, 2)
	end
	local options: { Option } = {}
	for _, member in members do
		local refused = if table.find(required, member) then "this one always goes" else nil
		options[#options + 1] = { value = member, refused = refused }
	end
	local room = math.min(limit, #members) - #required
	local terms: Terms = { prompt = "Who goes?", min = if #required > 0 then 0 else 1, max = room }
	local picked: { Piece } = if room > 0 then game:choose_some(seat, options, terms) else {}
	local party: { Piece } = {}
	for _, member in members do
		if table.find(required, member) or table.find(picked, member) then
			table.insert(party, member)
		end
	end
	return party
end

local function free_cells(game: Game, member: Piece, cells: { Cell }): { Cell }
	local free: { Cell } = {}
	for _, cell in cells do
		if game:fits(member, cell) then
			table.insert(free, cell)
		end
	end
	if #free == 0 then
		error(`the start cells have no room for {member}`, 3)
	end
	return free
end

--- Puts each member on the first of some cells that has room for it. It is an error if none has.
function deployment.line_up(game: Game, members: { Piece }, cells: { Cell })
	for _, member in members do
		game:place(member, free_cells(game, member, cells)[1])
	end
end

--- Lets each member's owner choose its cell. If the owner declines, the remaining members are placed with `line_up`.
function deployment.place(game: Game, members: { Piece }, cells: { Cell })
	local is_asking = true
	for _, member in members do
		local free = free_cells(game, member, cells)
		local cell: Cell? = nil
		if is_asking and #free > 1 then
			local prompt = "Where do I start? Decline, and the rest of us line up."
			local terms: Terms = { speaker = member.name, art = member.portrait, prompt = prompt, optional = true }
			cell = game:choose(member, free :: { any }, terms)
			is_asking = cell ~= nil
		end
		game:place(member, cell or free[1])
	end
end

return deployment
