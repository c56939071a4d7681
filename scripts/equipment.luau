--!strict
-- Items with slots and wear. `require("@turnwright/equipment")`.
--
-- An item is equipped while a unit carries it, so its `grants` work only then. A spare item keeps its
-- owner and is set aside.

local tw = require("@turnwright")

-- An agent could pass items round for ever.
local MOST_CHANGES = 100

local equipment = {}

--- Declares two fields for items: the property `equipment_slot`, such as "weapon", and the variable `equipment_uses`.
--- An item with no slot can always be added, and one with no uses never breaks. Call it once, while the mod loads.
function equipment.declare()
	tw.property("equipment_slot", { required = false })
	tw.variable("equipment_uses", {})
end

--- The item that a unit has in a slot.
function equipment.in_slot(game: Game, unit: Piece, slot: string): Piece?
	for _, item in game:carried(unit) do
		if item.equipment_slot == slot then
			return item
		end
	end
	return nil
end

--- A seat's items that are set aside.
function equipment.spares(game: Game, seat: number): { Piece }
	local spares: { Piece } = {}
	for _, piece in game:pieces(seat) do
		if piece.category == "item" and not (piece.carrier or piece.cell or piece.pile) then
			table.insert(spares, piece)
		end
	end
	return spares
end

-- The other item that a unit has in an item's slot.
local function rival_of(game: Game, unit: Piece, item: Piece): Piece?
	local slot: string? = item.equipment_slot
	local held = if slot then equipment.in_slot(game, unit, slot) else nil
	return if held ~= item then held else nil
end

--- Gives a unit an item, from wherever it is. What was in that slot becomes spare, and is returned.
function equipment.equip(game: Game, unit: Piece, item: Piece): Piece?
	if item.carrier == unit then
		return nil
	end
	local replaced = rival_of(game, unit, item)
	if replaced then
		equipment.unequip(game, replaced)
	end
	game:place(item, unit)
	return replaced
end

--- Makes an item spare.
function equipment.unequip(game: Game, item: Piece)
	game:place(item, false)
end

--- Takes `amount` uses, or 1, from the item in a unit's slot. With none left it is removed. Returns whether it broke.
function equipment.wear(game: Game, unit: Piece, slot: string, amount: number?): boolean
	local item = equipment.in_slot(game, unit, slot)
	local uses: number? = if item then item.equipment_uses else nil
	if not (item and uses) then
		return false
	end
	local left = math.max(0, uses - (amount or 1))
	game:set(item, "equipment_uses", left)
	if left == 0 then
		game:log(`{item} breaks.`)
		game:remove(item)
	end
	return left == 0
end

type Objection = (game: Game, unit: Piece, item: Piece) -> string?

local function hand_out(game: Game, seat: number, item: Piece, units: { Piece }, why_not: Objection?)
	local options: { Option } = {}
	for _, unit in units do
		local held = rival_of(game, unit, item)
		options[#options + 1] = {
			value = unit,
			description = if held then `It replaces {held}.` else nil,
			refused = if why_not then why_not(game, unit, item) else nil,
		}
	end
	options[#options + 1] = { value = "spare", text = "Keep it as a spare." }
	local taker = game:choose(seat, options, { prompt = `Who takes {item}?` })
	if taker ~= "spare" then
		equipment.equip(game, taker, item)
	elseif item.carrier then
		equipment.unequip(game, item)
	end
end

local function item_options(game: Game, seat: number, units: { Piece }): { Option }
	-- Being ready comes first, because an AI takes the first of the options that it finds equal.
	local options: { Option } = { { value = "ready", text = "Everybody is ready." } }
	for _, item in equipment.spares(game, seat) do
		options[#options + 1] = { value = item, description = "Spare" }
	end
	for _, unit in units do
		for _, item in game:carried(unit) do
			if item.category == "item" then
				options[#options + 1] = { value = item, description = unit.name }
			end
		end
	end
	return options
end

--- Asks a seat which of some units takes each spare item. It can then move any item, until it is ready.
--- `why_not(game, unit, item)` can return a reason why a unit cannot have an item.
function equipment.outfit(game: Game, seat: number, units: { Piece }, why_not: Objection?)
	for _, item in equipment.spares(game, seat) do
		hand_out(game, seat, item, units, why_not)
	end
	for _ = 1, MOST_CHANGES do
		local options = item_options(game, seat, units)
		local item = if #options > 1 then game:choose(seat, options, { prompt = "Move which item?" }) else "ready"
		if item == "ready" then
			return
		end
		hand_out(game, seat, item, units, why_not)
	end
end

return equipment
