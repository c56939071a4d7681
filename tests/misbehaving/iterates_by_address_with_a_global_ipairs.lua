local function walk(items)
	for _ in ipairs(items) do end -- error: has no order
end

function ipairs(items) return items end
walk({ [{}] = 1, [{}] = 2 })
