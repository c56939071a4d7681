-- The player's company: how it leaves one chapter as data, and comes into the next as pieces.
local tw = require("@turnwright")
local experience = require("./experience")
local story = require("./story")

local company = {}

-- A list of `{ kind, experience, items }` for each veteran that is still standing.
function company.record(game)
	local members = {}
	for _, unit in game:units(1) do
		if game:has_status(unit, "veteran") then
			local items = {}
			for _, item in game:carried(unit) do
				table.insert(items, item.kind)
			end
			table.insert(members, { kind = unit.kind, experience = unit.experience, items = items })
		end
	end
	return members
end

-- The scenario's company. After another chapter, survivors take their own places, novices those of
-- the fallen, and recruits follow.
local function roster(game)
	local members, places = {}, {}
	for place, kind in game.options.company do
		members[place] = { kind = kind, experience = if game.carry then 0 else game.options.experience, items = {} }
		places[kind] = place
	end
	for _, survivor in game.carry or {} do
		members[places[survivor.kind] or #members + 1] = survivor
		places[survivor.kind] = nil
	end
	return members
end

function company.muster(game)
	for place, member in roster(game) do
		local name = game.options.camp[place]
		local cell = name and game:cell(name)
		local unit = cell and game:spawn(member.kind, 1, cell)
		if not unit then
			error(`the camp has no room for member {place} of the company, a {member.kind}`)
		end
		game:add_status(unit, "veteran")
		experience.grant(game, unit, member.experience)
		for _, item in member.items do
			game:spawn(item, 1, unit)
		end
	end
end

tw.ability("recruit", {
	allow = function(_, _, stranger)
		return stranger.category == "unit" and stranger.owner == nil, "only a unit on nobody's side can be recruited"
	end,
	apply = function(game, warden, stranger)
		story.tell(game, "recruited")
		game:transform(stranger, { owner = warden.owner })
		game:add_status(stranger, "veteran")
	end,
})

tw.patch("skirmish:game", {
	panels = function(game)
		local rows = {}
		for _, unit in game:units(1) do
			if game:has_status(unit, "veteran") then
				table.insert(rows, `{unit}: level {unit.level}, {unit.experience} experience`)
			end
		end
		return if #rows > 0 then { { title = "The company", rows = rows } } else {}
	end,
})

return company
