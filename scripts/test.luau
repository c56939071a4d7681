--!strict
-- Tests for mods, which `turnwright test` runs. `require("@turnwright/test")` gives the function
-- that declares one: `test(name, setup, function(game, t) … end)`.

type Harness = {
	declare: (sort: string, ...any) -> (),
	call: (request: string, ...any) -> any,
	is_object: (value: any) -> boolean,
	show: (...any) -> string,
}

local harness: Harness = require("@turnwright/harness") :: any
local call, show = harness.call, harness.show

local function is_plain_table(value: any): boolean
	return type(value) == "table" and not harness.is_object(value)
end

local function same(a: any, b: any): boolean
	if not (is_plain_table(a) and is_plain_table(b)) then
		return a == b
	end
	for key, value in a do
		if not same(value, b[key]) then
			return false
		end
	end
	for key in b do
		if a[key] == nil then
			return false
		end
	end
	return true
end

local function has(text: string, part: string): boolean
	return string.find(text, part, 1, true) ~= nil
end

local function find_event(part: string): string?
	for _, text in call("events") :: { string } do
		if has(text, part) then
			return text
		end
	end
	return nil
end

local t = {}

function t.play(...: string)
	call("forget")
	for _, command in { ... } do
		call("play", command)
	end
end

function t.play_as(seat: number, command: string)
	call("forget")
	call("play", command, seat)
end

function t.auto(count: number?, agent: string?)
	call("forget")
	local played = 0
	while call("seat") and played < (count or math.huge) do
		call("play", call("suggest", agent))
		played += 1
	end
end

function t.arrange(change: () -> ())
	call("forget")
	call("arrange")
	change()
	call("arranged")
end

function t.equal(actual: any, expected: any)
	if not same(actual, expected) then
		error(`expected {show(expected)}, got {show(actual)}`, 2)
	end
end

function t.happened(part: string)
	if not find_event(part) then
		error(`expected an event with {show(part)}, got {show(call("events"))}`, 2)
	end
end

function t.never_happened(part: string)
	local found = find_event(part)
	if found then
		error(`expected no event with {show(part)}, got {show(found)}`, 2)
	end
end

function t.refused(command: string, part: string?)
	local reason: string? = call("refusal", command)
	if not reason then
		error(`expected \`{command}\` to be refused, but it is allowed`, 2)
	elseif part and not has(reason, part) then
		error(`expected a refusal with {show(part)}, got {show(reason)}`, 2)
	end
end

local tester: { [string]: any } = t :: any
for request in string.gmatch("dice piece legal seat events suggest result view forecast undo snapshot", "%S+") do
	tester[request] = function(...: any): any
		return call(request, ...)
	end
end

return function(name: string, setup: { [string]: any }, body: (game: Game, t: Tester) -> ())
	if type(body) ~= "function" then
		error("a test takes a name, a table that sets the match up, and a function", 2)
	end
	harness.declare("test", name, setup, function(game: Game)
		body(game, tester :: any)
	end)
end
