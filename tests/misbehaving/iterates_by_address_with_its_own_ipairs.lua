const ipairs = function(items) return items end

for _ in ipairs({ [{}] = 1, [{}] = 2 }) do end -- error: has no order
