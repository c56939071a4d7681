-- Teaches Skirmish's AI what the campaign adds, so that it can play the company too.
local tw = require("@turnwright")
local consider = require("@turnwright/considerations")

local numbers = tw.numbers("skirmish:tactician")

-- What a veteran would go out of its way for: strangers if it can recruit them, and items.
local function errands_of(game, piece)
	local errands = {}
	for _, other in game:pieces() do
		if other.cell and other.owner == nil and (other.category == "item" or game:has_ability(piece, "recruit")) then
			table.insert(errands, other)
		end
	end
	return errands
end

-- How well the company is equipped. An item is worth more in use than spare, and a blade or a coat most.
local function equipment_worth(game)
	local sum = 0
	for _, piece in game:pieces(1) do
		if piece.category == "item" then
			sum += (if piece.carrier then 2 else 1) * (if piece.equipment_uses then 2 else 1)
		end
	end
	return sum
end

tw.patch("skirmish:tactician", {
	weights = { items = 130, recruits = 600, errands = 30 },
	numbers = { errand_range = 6 },

	prepare = {
		wrap = function(previous, game, seat, piece, memory)
			local notes = previous(game, seat, piece, memory)
			if piece and piece.cell and game:has_status(piece, "veteran") then
				notes.carried = #game:carried(piece)
				notes.errands = game:distances(piece, errands_of(game, piece))
			end
			notes.equipment_worth = game.round == 0 and equipment_worth(game)
			return notes
		end,
	},

	duties = {
		camping = {
			when = function(game)
				return game.round == 0
			end,
			terms = {
				equipment = function(game, _, notes)
					return equipment_worth(game) - notes.equipment_worth
				end,
			},
		},
	},

	terms = {
		-- A tonic that is drunk counts against the plan, so none is wasted on a scratch.
		items = function(game, plan, notes)
			return if notes.carried and plan.piece.alive then #game:carried(plan.piece) - notes.carried else 0
		end,

		recruits = function(_, plan)
			return if plan.ability == "skirmish-campaign:recruit" then 1 else 0
		end,

		errands = function(_, plan, notes)
			local steps = notes.errands and notes.errands[plan.from]
			return if steps and steps <= numbers.errand_range then consider.progress(plan, notes.errands) else 0
		end,
	},
})
