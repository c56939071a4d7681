-- Items lie on cells until a veteran walks over them. What they grant is in items.toml.
local tw = require("@turnwright")
local equipment = require("@turnwright/equipment")

equipment.declare()

tw.event("picked_up", { text = "{piece} picks up {item}." })

tw.on("step", function(game, event)
	local unit = event.piece
	for _, piece in game:pieces_at(event.to) do
		if piece.category == "item" and game:has_status(unit, "veteran") then
			equipment.equip(game, unit, piece)
			game:emit("picked_up", { piece = unit, item = piece })
		end
	end
end)

tw.on("damaged", function(game, event)
	if event.cause == "blow" and event.by then
		equipment.wear(game, event.by, "weapon")
		equipment.wear(game, event.piece, "armour")
	end
end)

local drink = tw.numbers("drink")
tw.ability("drink", {
	usable = function(_, unit)
		return unit.hp < unit.max_hp, "it is not hurt"
	end,
	apply = function(game, unit)
		game:heal(unit, drink.health)
		for _, item in game:carried(unit) do
			if game:is(item, "tonic") then
				game:remove(item)
				break
			end
		end
	end,
})
