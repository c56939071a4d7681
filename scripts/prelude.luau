--!strict
-- Builds the globals that mods see. It runs once, trusted and not rewritten, before any mod.
-- Whatever differs between machines or runs, or works where no budget can see it, is left out or
-- replaced, here or in runtime/script/stdlib. Nothing here may keep state: all of it is frozen
-- along with the mods.

type Table = { [any]: any }
type Native = {
	require: (name: string) -> any,
	declare: (sort: string, ...any) -> (),
	numbers: (id: string, into: Table) -> (),
	harness: (request: string, ...any) -> any,
	is_loading: () -> boolean,
	is_object: (value: any) -> boolean,
	is_native: (value: any) -> boolean,
	no_global: (globals: Table, name: string) -> (),
	fail: (message: string, help: string?, name: string?, known: Table?) -> (),
	pcall: (f: any, ...any) -> (boolean, ...any),
	print: (line: string) -> (),
	is_array: (value: any) -> boolean,
	keys: (of: Table) -> { any }?,
	next_key: (of: Table, after: any) -> any,
	metatable: (of: any) -> Table?,
	upvalues: (of: any) -> { any }?,
	freeze: (table: Table) -> (),
}

local native: Native = ...

local function pick(library: any, names: string): Table
	local picked: Table = {}
	for name in string.gmatch(names, "%S+") do
		picked[name] = library[name]
	end
	return picked
end

-- Iteration --------------------------------------------------------------------------------------

type Cursor = { of: Table, keys: { any }, position: number }

local function advance(cursor: Cursor): (any, any)
	while cursor.position < #cursor.keys do
		cursor.position += 1
		local key = cursor.keys[cursor.position]
		local value = rawget(cursor.of, key)
		if value ~= nil then
			return key, value
		end
	end
	return nil, nil
end

local function ordered_next(of: Table, after: any): (any, any)
	local key = native.next_key(of, after)
	if key == nil then
		return nil, nil
	end
	return key, rawget(of, key)
end

local function ordered_pairs(of: Table): (any, any, any)
	return ordered_next, of, nil
end

-- The real `next` goes through an array in order. Only a `for` may get hold of it.
local function traversal(of: Table): (any, any, any)
	local keys = native.keys(of)
	if keys then
		return advance, { of = of, keys = keys, position = 0 }, nil
	end
	if native.metatable(of) then
		return next, of, nil
	end
	return of, nil, nil
end

-- What every generic `for` of a mod goes through.
local function each(subject: any, state: any, first: any): (any, any, any)
	if native.is_array(subject) then
		return subject, nil, nil
	elseif type(subject) ~= "table" then
		if subject == ordered_next and first == nil then
			return traversal(state)
		end
		return subject, state, first
	end
	local metatable = native.metatable(subject)
	if metatable and rawget(metatable, "__iter") then
		return each(rawget(metatable, "__iter")(subject))
	elseif metatable and rawget(metatable, "__call") then
		return subject, state, first
	end
	local keys = native.keys(subject)
	if keys then
		return advance, { of = subject, keys = keys, position = 0 }, nil
	end
	return subject, nil, nil
end

-- Libraries --------------------------------------------------------------------------------------

local function less(a: any, b: any): boolean
	return a < b
end

local tables: Table = table.clone(table :: any)

-- With a comparison in Lua, the budget sees every step of the sort.
function tables.sort(items: { any }, before: any)
	if native.is_native(before) then
		table.sort(items, function(a: any, b: any): boolean
			return before(a, b)
		end)
	else
		table.sort(items, before or less)
	end
end

function tables.foreach(of: Table, visit: (key: any, value: any) -> any): ...any
	for key, value in traversal(of) do
		local result = visit(key, value)
		if result ~= nil then
			return result
		end
	end
end

function tables.foreachi(items: { any }, visit: (position: number, item: any) -> any): ...any
	for position = 1, rawlen(items) do
		local result = visit(position, rawget(items, position))
		if result ~= nil then
			return result
		end
	end
end

-- Luau's `lerp` rounds once or twice as the processor allows, and its `angle` calls the C library.
local vectors: Table = table.clone(vector :: any)

function vectors.lerp(from: vector, to: vector, share: number): vector
	return if share == 1 then to else from + (to - from) * share
end

function vectors.angle(from: vector, to: vector, axis: vector?): number
	local normal = vector.cross(from, to)
	local angle = math.atan2(vector.magnitude(normal), vector.dot(from, to))
	return if axis and vector.dot(normal, axis) < 0 then -angle else angle
end

local maths: Table = table.clone(math :: any)

function maths.randomseed()
	native.fail("`math.random` rolls the match's dice, which are seeded already", "remove this call")
end

local function report(handler: any, succeeded: boolean, ...: any): (boolean, ...any)
	if succeeded then
		return true, ...
	end
	return false, handler(...)
end

local globals = pick(_G, "assert bit32 error getmetatable ipairs rawequal rawlen rawset select setmetatable string")
for name, value in pick(_G, "tonumber tostring type typeof unpack utf8 _VERSION") do
	globals[name] = value
end
globals.math, globals.table, globals.vector = maths, tables, vectors
globals.next, globals.pairs = ordered_next, ordered_pairs
globals.require, globals.pcall = native.require, native.pcall

function globals.xpcall(f: any, handler: any, ...: any): (boolean, ...any)
	return report(handler, native.pcall(f, ...))
end

function globals.rawget(of: Table, key: any): any
	return if native.is_object(of) then of[key] else rawget(of, key)
end

function globals.print(...: any)
	local words = table.create(select("#", ...), "")
	for position in words do
		words[position] = tostring((select(position, ...)))
	end
	native.print(table.concat(words, "\t"))
end

-- What rewritten scripts call.
globals.__tw_each, globals.__tw_loading = each, native.is_loading

function globals.__tw_pow(base: any, exponent: any): any
	local a, b = tonumber(base), tonumber(exponent)
	return if a and b then math.pow(a, b) else base ^ exponent
end

function globals.__tw_guard(name: string)
	if not native.is_loading() then
		native.fail(
			`a hook assigns \`{name}\`, a local that was made while the mod loaded`,
			"Undo, saves and the AI cannot see it, so matches would drift apart.\n"
				.. `Declare \`tw.variable("{name}", \{ on = "match" })\` and use \`game:set(game, "{name}", value)\`.`
		)
	end
end

local unknown_global = { __index = native.no_global }

-- Declarations -----------------------------------------------------------------------------------

local api: Table = {}
local SORTS = "game scenario unit piece card item terrain edge movement status ability command pile effect event"
for sort in string.gmatch(SORTS .. " victory invariant ai stat property variable on patch migration", "%S+") do
	api[sort] = function(...: any)
		native.declare(sort, ...)
	end
end

function api.numbers(id: string): Table
	local function missing(known: Table, key: any)
		if native.is_loading() then
			native.fail(`the numbers of \`{id}\` are not known until every mod has loaded`, "read them inside a hook")
		end
		native.fail(`\`{id}\` has no number \`{key}\``, nil, tostring(key), known)
	end
	local numbers: any = setmetatable({}, table.freeze({ __index = missing }))
	native.freeze(numbers)
	native.numbers(id, numbers)
	return numbers
end

setmetatable(
	api,
	table.freeze({
		__index = function(known: Table, name: any)
			native.fail(`there is no \`tw.{name}\``, nil, tostring(name), known)
		end,
	})
)

-- Freezing ---------------------------------------------------------------------------------------

-- Freezes every table that can be reached from `root`. Returns the weak table or the iterator
-- that stands in the way, if one does.
local function freeze(root: any, seen: { [any]: boolean }): any
	local waiting: { any } = { root }
	local function reach(value: any)
		if type(value) == "table" or type(value) == "function" then
			table.insert(waiting, value)
		end
	end
	while #waiting > 0 do
		local value = table.remove(waiting)
		if seen[value] then
			continue
		end
		seen[value] = true
		if type(value) == "function" then
			local upvalues = native.upvalues(value)
			if not upvalues then
				return value
			end
			for _, upvalue in upvalues do
				reach(upvalue)
			end
		elseif type(value) == "table" then
			local metatable = native.metatable(value)
			if metatable and rawget(metatable, "__mode") then
				return value
			end
			reach(metatable)
			for key, item in next, value do
				reach(key)
				reach(item)
			end
			native.freeze(value)
		end
	end
	return nil
end

-- Values as text -----------------------------------------------------------------------------------

local function show_one(value: any, depth: number): string
	if type(value) == "string" then
		return string.format("%q", value)
	elseif type(value) ~= "table" or native.is_object(value) then
		return tostring(value)
	elseif depth > 6 then
		return "{ … }"
	end
	local parts: { string } = {}
	local is_array = native.keys(value) == nil
	for key, item in each(value, nil, nil) do
		local label = if is_array then "" elseif type(key) == "string" then `{key} = ` else `[{key}] = `
		table.insert(parts, label .. show_one(item, depth + 1))
	end
	return if #parts == 0 then "{}" else `\{ {table.concat(parts, ", ")} }`
end

local function show(...: any): string
	local texts = table.create(select("#", ...), "")
	for position in texts do
		texts[position] = show_one(select(position, ...), 0)
	end
	return table.concat(texts, ", ")
end

for _, shared in { string :: any, bit32, utf8, maths, tables, vectors, api, unknown_global, native.metatable("") } do
	native.freeze(shared)
end

return {
	api = api,
	harness = table.freeze({
		declare = native.declare,
		call = native.harness,
		is_object = native.is_object,
		show = show,
	}),
	globals = globals,
	show = show,
	freeze = freeze,
	environment = function(): any
		return setmetatable(table.clone(globals), unknown_global)
	end,
	-- Replaces each of an AI's terms with its result. Calls from here do not enter the VM afresh.
	each_term = function(terms: { any }, count: number, game: any, plan: any, notes: any)
		for position = 1, count do
			terms[position] = terms[position](game, plan, notes)
		end
	end,
	wrap = function(outer: any, inner: any): any
		return function(...: any): ...any
			return outer(inner, ...)
		end
	end,
}
