-- Version 1.0.0 of this mod carried a list of `{ kind, experience, items }`, and its saves still hold one.
local old_saves = {}

-- A `carry` of any version, in the present shape.
function old_saves.upgrade(carry)
	if not carry or carry.members then
		return carry
	end
	local members = {}
	for place, member in carry do
		local carried = {}
		for index, kind in member.items do
			carried[index] = { kind = kind }
		end
		members[place] = { kind = member.kind, set = { experience = member.experience }, carried = carried }
	end
	return { members = members, spares = {}, silver = 0 }
end

return old_saves
