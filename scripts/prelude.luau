--!strict
-- Builds the globals that mods see. It runs once, trusted and not rewritten, before any mod.
-- Whatever differs between machines or runs, or works where no budget can see it, is left out or
-- replaced. Nothing here may keep state: all of it is frozen along with the mods.

type Table = { [any]: any }
type Native = {
	require: (name: string) -> any,
	declare: (sort: string, ...any) -> (),
	numbers: (id: string, into: Table) -> (),
	harness: (request: string, ...any) -> any,
	is_loading: () -> boolean,
	is_object: (value: any) -> boolean,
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

local native: Native, portable_math: Table = ...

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

local LONGEST_SEARCH = 2 ^ 28
local LONGEST_MOVE = 2 ^ 24

-- A plain search takes the product of both lengths, all inside one call.
local function bounded(search: any): any
	return function(text: any, wanted: any, ...: any): ...any
		if type(text) == "string" and type(wanted) == "string" and #text * #wanted > LONGEST_SEARCH then
			native.fail("these strings are too long to search one for the other")
		end
		return search(text, wanted, ...)
	end
end

-- Methods of strings come from the real library, so that is what has to change.
local strings: Table = string :: any
strings.find = bounded(strings.find)
strings.split = bounded(strings.split)

-- Luau prints a table or a function with its address. Interpolation goes through `format` too.
local find, format, to_text = string.find, string.format, tostring
local ADDRESS = ": 0x" .. string.rep("%x", 16)

local function without_addresses(text: string): string
	return if find(text, ": 0x", 1, true) then (string.gsub(text, ADDRESS, "")) else text
end

function strings.format(pattern: any, ...: any): string
	return without_addresses((format :: any)(pattern, ...))
end

local function less(a: any, b: any): boolean
	return a < b
end

local tables = pick(table, "clear clone concat create find freeze getn insert isfrozen maxn pack remove unpack")

-- With a comparison in Lua, the budget sees every step of the sort.
function tables.sort(items: { any }, before: ((any, any) -> boolean)?)
	table.sort(items, before or less)
end

function tables.move(from: { any }, first: number, last: number, to: number, into: { any }?): { any }
	if last - first > LONGEST_MOVE then
		native.fail(`table.move moves at most {LONGEST_MOVE} items`)
	end
	return table.move(from, first, last, to, into or from)
end

local maths = pick(
	math,
	"abs ceil clamp deg floor fmod frexp huge isfinite isinf isnan ldexp max min modf pi rad round sign sqrt"
)
for name, replacement in portable_math do
	maths[name] = replacement
end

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
for name, value in pick(_G, "tonumber type typeof unpack utf8 _VERSION") do
	globals[name] = value
end
function globals.tostring(value: any): string
	return without_addresses(to_text(value))
end
globals.math, globals.table = maths, tables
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
		words[position] = globals.tostring((select(position, ...)))
	end
	native.print(table.concat(words, "\t"))
end

-- What rewritten scripts call.
globals.__tw_each, globals.__tw_loading = each, native.is_loading

function globals.__tw_pow(base: any, exponent: any): any
	local a, b = tonumber(base), tonumber(exponent)
	return if a and b then maths.pow(a, b) else base ^ exponent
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

local LEFT_OUT: { [string]: string } = {
	os = "mods have no clock; `game.round` tells the time",
	io = "mods have no files; `require` reads a mod's own Lua, TOML and CSV",
	coroutine = "a match cannot be saved inside a coroutine; wait with `game:ask`, `game:after` or `game:schedule`",
	_G = "each file has its own globals; share things by returning them to `require`",
	game = "`game` is the first argument of every hook",
	tw = 'start the file with `local tw = require("@turnwright")`',
}
for name in
	string.gmatch("buffer collectgarbage debug dofile gcinfo getfenv load loadstring newproxy setfenv vector", "%S+")
do
	LEFT_OUT[name] = "the sandbox leaves it out"
end

local unknown_global = {
	__index = function(known: Table, name: any)
		local help = LEFT_OUT[name]
		native.fail(`there is no global \`{name}\``, help, if help then nil else tostring(name), known)
	end,
}

-- Declarations -----------------------------------------------------------------------------------

local api: Table = {}
local SORTS = "game scenario unit piece card item terrain movement status ability command pile effect event"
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

-- Freezes every table that can be reached from `root`. Returns a complaint if that cannot be done.
local function freeze(root: any, seen: { [any]: boolean }): string?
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
				return "a hook keeps a `string.gmatch` iterator from loading, which would be hidden state"
			end
			for _, upvalue in upvalues do
				reach(upvalue)
			end
		elseif type(value) == "table" then
			local metatable = native.metatable(value)
			if metatable and rawget(metatable, "__mode") then
				return "a hook keeps a weak table from loading, whose contents would depend on the collector"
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
		return globals.tostring(value)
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

for _, shared in { string :: any, bit32, utf8, maths, tables, api, unknown_global, native.metatable("") } do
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
