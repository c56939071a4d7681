-- The Lua API of Turnwright, as Luau types. Editors load this file for completion, and
-- docs/api.md is made from it. An id is `mod:name`; a bare name means the calling mod's own.

--- # What scripts read
--- Pieces, cells, seats and the game are read-only tables. Reading a field that does not exist is
--- an error. Each also has every stat, property and variable that mods declare for it.

--- A unit, counter, card or item. `<` compares pieces in id order, and `tostring` gives "Mage a2".
export type Piece = {
	--- A letter for the seat that it was made for (`n` for none) and a number: "a2".
	id: string,
	--- The full id of its kind, such as "skirmish:mage". Test it with `game:is`.
	kind: string,
	--- What players call its kind.
	name: string,
	--- "unit", "piece", "card" or "item".
	category: string,
	--- The number of its seat.
	owner: number?,
	--- False once it has died or been removed. It can be read until the command ends, and is nil after.
	alive: boolean,
	--- Its health: `max_hp` less `wounds`. 0 if it is dead or has no `max_hp`.
	hp: number,
	--- The cell that it stands on; for a dead piece, the one where it died.
	cell: Cell?,
	--- The full id of the pile that it lies in.
	pile: string?,
	--- The piece that carries it.
	carrier: Piece?,
	--- The way that it looks, in a game with `facing`: "north", "southeast" and so on.
	facing: string?,
	--- A variable, on a timeline: with a full charge it has a turn.
	charge: number,
	--- A variable: a name that players read in place of its kind's.
	own_name: string?,
	--- A variable: the name of a picture for its card and its speeches.
	portrait: string?,
	--- Movement points left this round.
	points: number,
	--- Movement points spent this round.
	spent: number,
	--- Whether it has used an action this round.
	acted: boolean,
	--- Whether it can still move or act this round.
	ready: boolean,
	--- A stat: health when unhurt.
	max_hp: number,
	--- A stat: movement points a round.
	move: number,
	--- A stat: actions a round, 1 unless its kind says otherwise.
	actions: number,
	--- A stat: how far it sees in fog.
	sight: number,
	--- A stat: its rank in initiative order.
	speed: number,
	--- A variable: the damage that it has taken.
	wounds: number,
	[string]: any,
}

--- A cell of the board. There is one table for each, so cells can be compared and used as keys.
export type Cell = {
	--- Its text form: "3,4", or its id on a graph.
	id: string,
	--- Its column, from 0; on a graph, its position in the file.
	x: number,
	--- Its row, from 0.
	y: number,
	--- The full id of its terrain. Test it with `game:is`.
	terrain: string,
	--- How high it is; 0 unless the map or a script says otherwise.
	elevation: number,
	--- A variable: the number of the seat that owns it, which sees from it in fog.
	owner: number?,
	--- The solid piece on it, or else the first of the others.
	piece: Piece?,
	--- What the map says of it, such as `{ zone = "friendly" }` or `{ region = "ford" }`.
	tags: { [string]: any },
	[string]: any,
}

--- A seat, from `game.seats`. Wherever a seat is wanted, its number will do, and hooks get the number.
export type Seat = {
	--- Counted from 1.
	number: number,
	--- The numbers of the seats of its team, its own among them.
	team: { number },
	[string]: any,
}

--- A number for each cell, or nil: `map[cell]`.
export type CellMap = { [Cell]: number? }

--- How a match ends.
export type Result = {
	--- Seat numbers; none for a draw. An interlude needs none.
	winners: { number }?,
	--- Why, for players. It is the victory's `name` unless given.
	reason: string?,
	--- The scenario that follows in a campaign.
	next: string?,
	--- What that scenario reads as `game.carry`. Each piece in it becomes a `PieceRecord`. It cannot hold cells.
	carry: any?,
}

--- A piece as plain data, which `game:spawn` makes a piece again.
export type PieceRecord = {
	--- The id of its kind.
	kind: string,
	--- Its variables. Those that hold a piece or a cell are left out.
	set: { [string]: any }?,
	--- What `game:add` has added to its stats.
	bonuses: { [string]: number }?,
	--- Its applied statuses, each with the turns that are left, or true.
	statuses: { [string]: number | boolean }?,
	--- What it carries.
	carried: { PieceRecord }?,
}

--- An option of a choice or an argument, with what players are shown of it. A bare value is an option too.
export type Option = {
	--- What is chosen: a piece, a cell, a number, text, true or false. It is the option's position unless given.
	value: any?,
	--- What players read in place of the value.
	text: string?,
	--- The name of a picture.
	art: string?,
	--- A sentence about it.
	description: string?,
	--- What it costs: a number, text, or a number for each of some fields. It is only shown; your script takes it.
	price: (number | string | { [string]: number })?,
	--- Why it cannot be chosen. It is shown greyed.
	refused: (string | boolean)?,
}

--- How a choice is put. See [choices.md](choices.md).
export type Terms = {
	--- The question.
	prompt: string?,
	--- Who says it, in a speech box.
	speaker: string?,
	--- The name of a picture that goes with it.
	art: string?,
	--- Whether the seat may `decline`.
	optional: boolean?,
	--- Whether other teams are not told the answer.
	secret: boolean?,
	--- The fewest to pick; 0 unless given.
	min: number?,
	--- The most to pick; all unless given.
	max: number?,
}

--- Whatever has fields and statuses. A number is a seat.
export type Holder = Piece | Cell | Seat | number | Game
--- A cell, or a piece that stands for its cell.
export type Where = Piece | Cell
--- A place in a pile, counted from its top.
export type PileSlot = { pile: string, seat: number?, position: number?, face_up: boolean? }
--- Where a piece can be put: on a cell, with a carrier, in a pile, or aside.
export type Destination = Cell | Piece | string | PileSlot | false

--- The match: the first argument of every hook. Where a cell is wanted, a piece means its cell.
export type Game = {
	--- The round, from 1; 0 during setup.
	round: number,
	--- "setup", "round_start", "turn_start", "command", "resolving", "choice", "turn_end", "round_end" or "over".
	phase: string,
	--- The number of the seat whose turn it is.
	seat: number?,
	--- The piece whose turn it is, in initiative order or on a timeline.
	piece: Piece?,
	--- Every seat.
	seats: { Seat },
	--- The full id of the scenario.
	scenario: string,
	--- The scenario's options, as this match was started.
	options: { [string]: any },
	--- What the match before this one handed on.
	carry: any,
	--- The `data` of the choice that is being put or answered.
	asked: any,
	--- The board's columns.
	width: number,
	--- The board's rows.
	height: number,
	--- "square4", "square8", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q" or "graph".
	topology: string,

	--- ## Finding pieces
	--- Arrays are in id order unless something else is said, and are the script's to sort or change.

	--- Every living piece, on the board or off it; or those of one seat.
	pieces: (self: Game, seat: number?) -> { Piece },
	--- The units on the board; or those of one seat.
	units: (self: Game, seat: number?) -> { Piece },
	--- The units on the board of other teams than a seat's or a piece's.
	enemies: (self: Game, of: Piece | number) -> { Piece },
	--- The units on the board of a seat's or a piece's team.
	allies: (self: Game, of: Piece | number) -> { Piece },
	--- How many teams have a unit on the board, and a seat of one of them.
	teams_left: (self: Game) -> (number, number?),
	--- "ally", "enemy", or "neutral" if either has no owner.
	relation: (self: Game, a: Piece | number, b: Piece | number) -> string,
	--- The pieces on a cell, or on each of an array of cells in turn.
	pieces_at: (self: Game, cells: Where | { Cell }) -> { Piece },
	--- The pieces of a pile from the top, or the top `count`. Give a seat for a pile that is `per_seat`.
	pile: (self: Game, pile: string, seat: number?, count: number?) -> { Piece },
	--- How many pieces a pile has.
	pile_size: (self: Game, pile: string, seat: number?) -> number,
	--- What a piece carries.
	carried: (self: Game, carrier: Piece) -> { Piece },
	--- Whether a piece is of a kind, or a cell of a terrain.
	is: (self: Game, subject: Where, id: string) -> boolean,
	--- Whether a seat, or a piece's owner, sees a piece or a cell.
	sees: (self: Game, viewer: Piece | number, subject: Where) -> boolean,
	--- The full ids of every kind, or of those of one category, in load order.
	kinds: (self: Game, category: string?) -> { string },
	--- A kind's `id`, `name`, and the starting value of each of its fields.
	definition: (self: Game, kind: string) -> { [string]: any },

	--- ## Statuses and abilities

	--- Whether something bears a status, applied or innate.
	has_status: (self: Game, bearer: Holder, status: string) -> boolean,
	--- A status's ticks left and who applied it; nil if it is not borne.
	status: (self: Game, bearer: Holder, status: string) -> { turns: number?, by: Piece? }?,
	--- The full ids of the statuses that something bears.
	statuses: (self: Game, bearer: Holder) -> { string },
	--- 1 if a status's definition shows it to help its bearer, -1 to harm it, else 0.
	leaning: (self: Game, status: string) -> number,
	--- The full ids of a piece's abilities: the game's, its kind's, then those that its statuses give.
	abilities: (self: Game, piece: Piece) -> { string },
	--- Whether a piece has an ability.
	has_ability: (self: Game, piece: Piece, ability: string) -> boolean,
	--- What a piece could aim an ability at from where it stands, whether or not it has an action left.
	targets: (self: Game, piece: Piece, ability: string) -> { any },
	--- Whether a piece that is alive and may act could aim an ability at a target from where it stands.
	can_target: (self: Game, piece: Piece, ability: string, target: any) -> boolean,

	--- ## The board

	--- The cell at a column and row, or with a text form; nil if there is none.
	cell: (self: Game, x: number | string, y: number?) -> Cell?,
	--- Every cell, or those that have all of some tags, such as `{ region = "ford" }`.
	cells: (self: Game, tags: { [string]: any }?) -> { Cell },
	--- The cells that a piece holds.
	cells_of: (self: Game, piece: Piece) -> { Cell },
	--- The cells beside a cell. Edges and links make no difference.
	neighbours: (self: Game, cell: Where) -> { Cell },
	--- The cells at a distance from `min` to `max`.
	within: (self: Game, cell: Where, min: number, max: number) -> { Cell },
	--- The cell at an offset; nil off the board. On hexes the offset is axial.
	shift: (self: Game, cell: Where, dx: number, dy: number) -> Cell?,
	--- The steps between two cells or pieces, whatever lies between them.
	distance: (self: Game, a: Where, b: Where) -> number,
	--- The full id of the edge that counts for a step from one cell to another, if there is one.
	edge: (self: Game, from: Where, to: Where) -> string?,
	--- What one step costs a piece with no other in its way; or nil and "terrain", "edge", "climb", "drop" or "apart".
	step_cost: (self: Game, piece: Piece, from: Where, to: Where) -> (number?, string?),
	--- On which side of a piece something is: "front", "flank" or "back".
	side: (self: Game, subject: Where, of: Piece) -> string,
	--- The cells that a seat owns, or that any does.
	owned: (self: Game, seat: number?) -> { Cell },
	--- Whether no terrain, edge or higher ground blocks the line of sight. It is the same from either end.
	in_sight: (self: Game, a: Where, b: Where) -> boolean,
	--- The straight line from `from` through `through` and on, without `from`.
	ray: (self: Game, from: Where, through: Where, length: number?) -> { Cell },
	--- The cells of a shape: "burst" round the target, "around" the origin, or a "line" or "cone" between.
	area: (self: Game, shape: string, size: number, origin: Where, target: Where?) -> { Cell },
	--- The length of the longest straight line of one owner's solid pieces through a cell.
	run: (self: Game, cell: Where) -> number,
	--- Whether a piece, or a new one of a kind and seat, could be put on a cell.
	fits: (self: Game, piece: Piece | string, cell: Where, seat: number?) -> boolean,
	--- The cells on which a piece can end a move, and the cost of each. Its own is among them, and those of carriers that it can board.
	reach: (self: Game, piece: Piece, points: number?) -> ({ Cell }, { number }),
	--- The cells that a piece would step on to get somewhere, and the cost; nil if it cannot.
	path: (self: Game, piece: Piece, goal: Where, points: number?) -> ({ Cell }?, number?),
	--- What it costs a piece to walk from each cell to the nearest goal, over the terrain alone unless told.
	--- With `within`, only the cells within so many points of the piece are sure to be covered, which is quicker.
	distances: (self: Game, piece: Piece, goals: Where | { Where }, options: { around_pieces: boolean?, within: number? }?) -> CellMap,
	--- For each cell, the summed weights (1 unless given) of the pieces that could aim at an enemy there after a move.
	--- It goes by range, sight, cooldowns and `usable`, and not by `allow`.
	threat: (self: Game, pieces: { Piece }, weights: { number }?) -> CellMap,
	--- For each of some sides, up to `size` free cells near its start on the map, or else near a corner of its own.
	camps: (self: Game, kind: string, sides: number, size: number) -> { { Cell } },

	--- ## Changing things
	--- These are for `apply`, triggers, effects and `setup`. On a dead piece they do nothing.

	--- Sets a variable; nil gives back its default. A table is copied.
	set: (self: Game, holder: Holder, name: string, value: any) -> (),
	--- Adds to a variable, or gives a stat a lasting bonus.
	add: (self: Game, holder: Holder, name: string, amount: number) -> (),
	--- Deals an amount as it is, unless a `before_damage` hook changes it. Returns what was dealt.
	damage: (self: Game, piece: Piece, amount: number, blame: { by: Piece?, cause: string? }?) -> number,
	--- Restores health, up to `max_hp`. Returns how much.
	heal: (self: Game, piece: Piece, amount: number, credit: { by: Piece? }?) -> number,
	--- Kills a piece unless a `before_death` hook saves it. Returns whether it died.
	kill: (self: Game, piece: Piece, blame: { by: Piece?, cause: string? }?) -> boolean,
	--- Takes a piece out of the match without its dying.
	remove: (self: Game, piece: Piece) -> (),
	--- Makes a piece of a kind, or from a record; nil if there is no room. See `place` for where it can go.
	spawn: (self: Game, kind: string | PieceRecord, owner: number?, at: Destination) -> Piece?,
	--- Puts a piece on a cell, in a carrier's hands, at the bottom of a pile or a `position` from its top,
	--- or aside (`false`). It then belongs to that carrier or pile. Returns false if there is no room.
	--- A piece that is set aside stays hidden from the seats that did not see it.
	place: (self: Game, piece: Piece, at: Destination) -> boolean,
	--- Gives a piece another kind or owner (`false` for none). It keeps its id, wounds and statuses.
	transform: (self: Game, piece: Piece, into: { kind: string?, owner: (number | false)? }) -> boolean,
	--- Lets some seats, or all, see a piece until it next moves.
	reveal: (self: Game, piece: Piece, seats: (number | { number })?) -> (),
	--- Shuffles a pile with the match's dice.
	shuffle: (self: Game, pile: string, seat: number?) -> (),
	--- Applies a status, or renews it.
	add_status: (self: Game, bearer: Holder, status: string, options: { turns: number?, by: Piece? }?) -> (),
	--- Takes off an applied status. Returns whether it was there.
	remove_status: (self: Game, bearer: Holder, status: string) -> boolean,
	--- Changes a cell's terrain.
	set_terrain: (self: Game, cell: Where, terrain: string) -> (),
	--- Changes how high a cell is, from -1000 to 1000.
	set_elevation: (self: Game, cell: Where, elevation: number) -> (),
	--- Puts an edge between two cells in place of any that is there, or with nil takes it away. Between cells
	--- that are not neighbours it is a link. With `one_way` it counts only from the first to the second.
	set_edge: (self: Game, from: Where, to: Where, edge: string?, options: { one_way: boolean? }?) -> (),
	--- Turns a piece to a cell, a piece or a direction such as "north".
	face: (self: Game, piece: Piece, toward: Where | string) -> (),
	--- A whole number from `low` to `high`. `math.random` rolls the same dice.
	roll: (self: Game, low: number, high: number) -> number,
	--- True in `percent` cases of a hundred.
	chance: (self: Game, percent: number) -> boolean,

	--- ## The course of the match

	--- Says something to everyone, or to some seats.
	log: (self: Game, text: string, seats: (number | { number })?) -> (),
	--- Announces a `tw.event`, to some seats or else to those that see every piece and cell in it.
	emit: (self: Game, event: string, data: { [string]: any }?, seats: (number | { number })?) -> (),
	--- Has a seat, or a piece's owner, choose one of some values or `Option`s now. Returns its value; nil if it declines or has none.
	choose: (self: Game, who: Piece | number, options: { any }, terms: Terms?) -> any,
	--- The same for from `min` to `max` options. Returns their values, in the order picked.
	choose_some: (self: Game, who: Piece | number, options: { any }, terms: Terms?) -> { any },
	--- Has several seats choose at once, each among its own options. Returns each seat's answer, which with `min` or `max` is an array.
	choose_together: (self: Game, options: { [number]: { any } }, terms: Terms?) -> { [number]: any },
	--- Has a seat answer with one of some commands, or a piece's owner with one of some abilities, once
	--- the running hook and its triggers are done. `decline` is offered if it is `optional` or nothing else is.
	ask: (self: Game, who: Piece | number, answers: string | { string }, options: { data: any?, prompt: string?, optional: boolean? }?) -> (),
	--- Has a piece use an ability now, with the checks, cost and cooldown of a command. Returns whether it could.
	use: (self: Game, piece: Piece, ability: string, ...any) -> boolean,
	--- Runs a `tw.effect` once the choices and effects asked for before it are done.
	after: (self: Game, effect: string, data: any?) -> (),
	--- Runs a `tw.effect` `at` "round_start" (the default) or "round_end", `rounds` from now; else at the next.
	schedule: (self: Game, effect: string, when: { rounds: number?, at: string?, data: any? }?) -> (),
	--- Ends the active turn when the command is resolved.
	end_turn: (self: Game) -> (),
	--- Puts the rest of the active turn off to the end of the round, where the slowest resumes first.
	delay_turn: (self: Game) -> (),
	--- Gives a seat or a piece a turn, with fresh points and actions, straight after the active one.
	grant_turn: (self: Game, who: Piece | number) -> (),
	--- Drops the next turn that a seat or a piece has this round. Returns whether it had one. A round's
	--- turns are listed only after its `round_start` triggers.
	skip_turn: (self: Game, who: Piece | number) -> boolean,
	--- Gives a piece back its points and actions.
	refresh: (self: Game, piece: Piece) -> (),
	--- Ends a piece's part in this round. In a `step` trigger it cuts the piece's move short.
	exhaust: (self: Game, piece: Piece) -> (),
	--- Ends the match now.
	finish: (self: Game, result: Result) -> (),
	--- Who has won, or would if the victories were asked now; nil while the match would go on.
	winners: (self: Game) -> { number }?,
	--- The seats and pieces that are still to have a turn this round or, on a timeline, that have the next twelve.
	upcoming: (self: Game) -> { Piece | number },
	--- The units on the board, fastest first, as initiative order would list them.
	initiative: (self: Game) -> { Piece },
	--- For an AI: every command that is allowed now, each an array such as `{ "move", piece, cell }`.
	commands: (self: Game) -> { { any } },

	[string]: any,
}

--- # What a mod declares
--- [mods.md](mods.md) explains these. Every key is optional here, because a definition can be half in a data
--- file and half in Lua, or `like` another.

--- What `require("@turnwright")` gives. Its functions work only while the mod loads.
export type Turnwright = {
	--- The game's frame. Exactly one of the mods in play declares it.
	game: (keys: GameKeys) -> (),
	--- One way to start a match.
	scenario: (id: string, keys: ScenarioKeys?) -> (),
	--- A kind of piece that has health, takes turns and exerts a zone of control.
	unit: (id: string, keys: KindKeys?) -> (),
	--- A kind of plain counter that fills its cell.
	piece: (id: string, keys: KindKeys?) -> (),
	--- A kind of card. It blocks nothing.
	card: (id: string, keys: KindKeys?) -> (),
	--- A kind of thing to carry. It blocks nothing.
	item: (id: string, keys: KindKeys?) -> (),
	--- A kind of ground.
	terrain: (id: string, keys: TerrainKeys?) -> (),
	--- A kind of wall, door or link between two cells.
	edge: (id: string, keys: EdgeKeys?) -> (),
	--- A class of pieces with its own costs for terrain.
	movement: (id: string, keys: MovementKeys?) -> (),
	--- A condition of a piece, a cell, a seat or the match.
	status: (id: string, keys: StatusKeys?) -> (),
	--- Something that a piece does.
	ability: (id: string, keys: AbilityKeys?) -> (),
	--- Something that a seat does.
	command: (id: string, keys: CommandKeys?) -> (),
	--- An ordered place off the board, such as a deck or a hand.
	pile: (id: string, keys: PileKeys?) -> (),
	--- A function that `game:after` and `game:schedule` can put off.
	effect: (id: string, apply: (game: Game, data: any) -> (), keys: Definition?) -> (),
	--- An event for `game:emit`.
	event: (id: string, keys: EventKeys?) -> (),
	--- A way for the match to end. It returns nothing while the match goes on.
	victory: (id: string, check: (game: Game) -> ...(Result | false | nil), keys: VictoryKeys?) -> (),
	--- A claim that tests and simulations check after every command. It returns true, or false and a reason.
	invariant: (id: string, check: (game: Game) -> ...any, keys: Definition?) -> (),
	--- An AI, which `--seats` can name.
	ai: (id: string, keys: AiKeys?) -> (),
	--- A whole number from the definition, which statuses modify.
	stat: (name: string, keys: StatKeys?) -> (),
	--- Constant data from the definition.
	property: (name: string, keys: PropertyKeys?) -> (),
	--- Data that `game:set` and `game:add` change.
	variable: (name: string, keys: VariableKeys?) -> (),
	--- Listens to every [event](mods.md#events-and-triggers) of a type.
	on: (event: string, trigger: (game: Game, event: Event) -> ...any, keys: TriggerKeys?) -> (),
	--- [Changes](mods.md#patches) a definition of this mod, or of one that it depends on.
	patch: (id: string, changes: { [string]: any }) -> (),
	--- Runs once on a match that was played under a version of this mod before the one given.
	migration: (version: string, migrate: (game: Game) -> ()) -> (),
	--- A definition's `numbers`, with every patch applied. Read them inside hooks.
	numbers: (id: string) -> { [string]: any },
}

--- The fields of an event, which [mods.md](mods.md#events-and-triggers) lists for each type.
export type Event = { [string]: any }
--- Who sees something.
export type Visibility = "all" | "team" | "owner" | "none"
--- What an argument of a command is.
export type ArgumentType = "enemy" | "ally" | "piece" | "cell" | "empty" | "number" | "word"
--- What it costs to enter a cell: from 1 to 100.
export type EntryCost = number | "impassable"
--- For each stat: points, points and a percentage, or a function that returns points.
export type Modifiers = { [string]: number | ModifierKeys | (game: Game, bearer: any) -> number? }

--- The keys of every definition.
export type Definition = {
	--- What players read. It is made from the id unless given.
	name: (string | number)?,
	--- A sentence for players.
	description: string?,
	--- Data for its own scripts, which `tw.numbers` gives them.
	numbers: { [string]: any }?,
	--- Another definition of the same sort, whose keys this one starts from.
	like: string?,
	--- True if it exists only for others to be `like`.
	template: boolean?,
	--- The ids that it had in earlier versions of its mod, so that old saves load.
	formerly: { string }?,
}

--- What a game and a scenario share. The game's hold for all its scenarios.
export type MatchKeys = Definition & {
	--- The round after which the match is a draw. The scenario or the game must give it.
	rounds: number?,
	--- A file of the mod or of the bundled maps, or a map written in place.
	map: (string | MapKeys)?,
	--- For a map that names none; "square4" unless given.
	topology: ("square4" | "square8" | "hex-odd-r" | "hex-even-r" | "hex-odd-q" | "hex-even-q")?,
	--- Which terrain the tiles and codes of its map stand for.
	legend: { [string]: any }?,
	--- How many seats there are, or the fewest and the most; 2 unless given.
	seats: { number } | number | nil,
	--- A team number for each seat.
	teams: { number }?,
	--- Whether a team sees only what its pieces see.
	fog: boolean?,
	--- Defaults for `game.options`, which `--option NAME=VALUE` changes.
	options: { [string]: any }?,
	--- The pieces at the start.
	pieces: { PlacementKeys }?,
	--- Runs after the pieces are placed: the game's, and then the scenario's.
	setup: ((game: Game) -> ()) | false | nil,
}

--- A scenario, in `scenarios.toml` or `tw.scenario`. A test's setup takes these too, and `seed`, `carry` and `game_setup`; or only a `position`.
export type ScenarioKeys = MatchKeys & {
	--- Whether it is a scene between battles, which ends with its `setup`. See [campaigns.md](campaigns.md).
	interlude: boolean?,
	--- The scenario that follows an interlude, unless it calls `game:finish` with another.
	next: string?,
	--- Side panels in place of the game's.
	panels: ((game: Game, seat: number?) -> { any })?,
}

--- The game, in `game.toml` or in one call of `tw.game`.
export type GameKeys = MatchKeys & {
	--- Whose turn it is: a seat's with all its pieces, each unit's by `speed`, a seat's for one command, or each unit's when
	--- its charge is full. Required.
	order: ("sides" | "initiative" | "seats" | "timeline")?,
	--- The lengths of a turn and a round on a timeline.
	timeline: TimelineKeys?,
	--- Whether a piece faces the way of its last step or target.
	facing: boolean?,
	--- Whether a piece has one move a turn, however short.
	one_move: boolean?,
	--- Lists a round's turns instead: seat numbers, pieces and ids of effects.
	round: ((game: Game) -> { any })?,
	--- Abilities of every unit.
	abilities: { string }?,
	--- Whether entering a cell beside an enemy unit uses up all points.
	zones_of_control: boolean?,
	--- Whether a piece may move through its allies.
	pass_allies: boolean?,
	--- What steps cost on "square8".
	diagonals: DiagonalKeys?,
	--- The default scenario; else the first declared.
	scenario: string?,
	--- The default AI; else the first declared.
	ai: string?,
	--- Which agents the levels are.
	levels: LevelKeys?,
	--- How `mcts` searches this game.
	search: SearchKeys?,
	--- What a seat is shown beside the board, in place of the piles and variables. See [client.md](client.md#panels).
	panels: ((game: Game, seat: number?) -> { any })?,
	--- What a seat is shown on cells, edges and pieces.
	marks: ((game: Game, seat: number?) -> { Mark })?,
	--- A seat's score, for the result: a field of seats, or a function. It is the field `score` or `points` unless given.
	score: (string | false | (game: Game, seat: number) -> number)?,
	--- Fills in what is hidden from a seat, for its agent and its forecasts. It may write and roll. See [hidden.md](hidden.md#guessing).
	guess: ((game: Game, seat: number) -> ())?,
}

--- How time passes on a timeline. At each tick a unit gains its `speed` in charge.
export type TimelineKeys = {
	--- The charge that a turn takes; 100 unless given.
	full: number?,
	--- The ticks of a round; 10 unless given.
	round: number?,
}

--- Something shown on one `cell`, `edge` or `piece`.
export type Mark = {
	--- The cell that it is on.
	cell: Cell?,
	--- The two cells that it is between.
	edge: { Cell }?,
	--- The piece that it is on.
	piece: Piece?,
	--- The name of a picture.
	art: string?,
	--- The seat whose colour it has.
	seat: number?,
	--- A colour such as "#d04030".
	colour: string?,
	--- A few words, or a number.
	text: (string | number)?,
}

--- The agent of each level: a built-in one, or the id of an AI.
export type LevelKeys = {
	--- The weakest.
	easy: string?,
	--- The game's default AI, unless given.
	normal: string?,
	--- The tree search, unless given.
	hard: string?,
}

--- What a game tells the tree search.
export type SearchKeys = {
	--- The AI that guides it; the game's default unless given, and none if false.
	guide: (string | false)?,
	--- Says how a seat stands, from 0 to 1, so that a simulation need not be played to its end.
	evaluate: ((game: Game, seat: number) -> number)?,
	--- Lists the commands that are worth trying besides the guide's.
	shortlist: ((game: Game, seat: number, memory: any) -> { any })?,
	--- How many of the guide's best candidates are tried.
	breadth: number?,
	--- After how many turns a simulation is evaluated.
	horizon: number?,
	--- How many simulations it runs for a decision.
	simulations: number?,
}

--- A map that is written in place: either `text`, or a size.
export type MapKeys = {
	--- A map in the [text format](maps.md).
	text: string?,
	--- The columns of a map that is all of one terrain.
	width: number?,
	--- Its rows.
	height: number?,
	--- Its terrain; else the first declared.
	terrain: string?,
}

--- What multiplies the cost of a step on "square8".
export type DiagonalKeys = {
	--- For a straight step; 1 unless given.
	straight: number?,
	--- For a diagonal one: from `straight` to twice that.
	diagonal: number?,
	--- Whether a diagonal step may pass the corner of impassable terrain.
	cut_corners: boolean?,
}

--- A piece at the start of a scenario.
export type PlacementKeys = {
	--- The id of its kind. Required.
	kind: string?,
	--- Its owner.
	seat: number?,
	--- Its cell, such as "3,4". Required.
	at: (string | number | { number })?,
	--- A direction such as "west", or a cell to look at; the middle of the board unless given.
	facing: string?,
	--- Values for its variables.
	set: { [string]: any }?,
	--- Statuses that it starts with.
	statuses: { string }?,
}

--- A unit, piece, card or item. It also takes a starting value for each field that is declared for pieces.
export type KindKeys = Definition & {
	--- Health when unhurt. A unit must have it.
	max_hp: number?,
	--- Movement points a round.
	move: number?,
	--- Actions a round; 1 unless given.
	actions: number?,
	--- How far it sees in fog.
	sight: number?,
	--- Its rank in initiative order.
	speed: number?,
	--- Damage that it starts with.
	wounds: number?,
	--- What it can do.
	abilities: { string }?,
	--- Statuses that it always has.
	traits: { string }?,
	--- Statuses of whoever carries it.
	grants: { string }?,
	--- Its movement class.
	movement: string?,
	--- Offsets of the other cells that it holds; mirrored for even seats.
	footprint: { { number } }?,
	--- False lets it share a cell.
	solid: boolean?,
	--- How many units of its seat can board it. It then has the ability `unload`.
	capacity: number?,
	--- The kinds and movement classes that can board it; any unit that is no carrier, unless given.
	carries: { string }?,
	--- Whether it keeps its points when it acts.
	moves_after_acting: boolean?,
	--- Hidden pieces with the same back cannot be told apart.
	back: (string | number)?,
	--- One character for the text board.
	glyph: (string | number)?,
}

--- A terrain. It also takes a starting value for each field that is declared for cells.
export type TerrainKeys = Definition & {
	--- What it costs to enter. Required.
	cost: EntryCost?,
	--- Whether it blocks the line of sight.
	blocks_sight: boolean?,
	--- How far the owner of such a cell sees from it in fog; only the cell itself unless given.
	sight: number?,
	--- What stands for it in a text map.
	letter: (string | number)?,
	--- One character for the text board.
	glyph: (string | number)?,
	--- Such as "#3a7d44".
	colour: string?,
	--- Statuses of the pieces that stand on it.
	traits: { string }?,
}

--- A kind of edge.
export type EdgeKeys = Definition & {
	--- What it adds to the cost of a step: from 0, which it is unless given, to 100.
	cost: EntryCost?,
	--- Whether it blocks sight, from both sides.
	blocks_sight: boolean?,
	--- Such as "#7a6a58", if it has no art.
	colour: string?,
}

--- A movement class.
export type MovementKeys = Definition & {
	--- By the id of a terrain, what it costs this class in place of its own cost.
	costs: { [string]: EntryCost }?,
	--- The same by the id of an edge.
	edge_costs: { [string]: EntryCost }?,
	--- The most that one step may rise: a number or the name of a stat. Unlimited unless given.
	climb: (number | string)?,
	--- The most that one step may fall, likewise.
	drop: (number | string)?,
	--- Whether it passes over pieces, impassable terrain and the edges that `edge_costs` leaves out.
	flies: boolean?,
}

--- A status.
export type StatusKeys = Definition & {
	--- How long it lasts; until it is removed, unless given.
	turns: number?,
	--- When a turn of it is used up; at the end of its bearer's turn unless given.
	ticks: ("turn_end" | "turn_start" | "round_end")?,
	--- What it does to its bearer's stats.
	modify: Modifiers?,
	--- What it does to the stats of pieces near its bearer.
	aura: AuraKeys?,
	--- What its bearer cannot do.
	forbids: { "move" | "act" }?,
	--- Abilities that its bearer has meanwhile.
	abilities: { string }?,
	--- The movement class that its bearer has meanwhile.
	movement: string?,
	--- Whether other teams cannot see its bearer; with "in_fog", only in a scenario that has fog.
	hides: (boolean | "in_fog")?,
	--- A team with a piece this near sees the hidden bearer all the same.
	seen_within: number?,
	--- Who sees the status.
	visible: Visibility?,
	--- A trigger for each type of event about its bearer.
	on: { [string]: (game: Game, bearer: any, event: Event) -> ...any }?,
	--- The same for events about anything.
	watch: { [string]: (game: Game, bearer: Piece, event: Event) -> ...any }?,
	--- Triggers with a higher priority run first.
	priority: number?,
}

--- A change to one stat.
export type ModifierKeys = {
	--- Points.
	add: number?,
	--- A percentage, applied after all points.
	percent: number?,
}

--- What a status does to the pieces near its bearer.
export type AuraKeys = {
	--- How far it reaches. Required.
	range: number?,
	--- Whom it reaches; allies unless given.
	affects: ("allies" | "enemies")?,
	--- What it does to their stats.
	modify: Modifiers?,
}

--- What abilities and commands share. The `user` is the piece, or the seat's number.
export type VerbKeys = Definition & {
	--- Does it. After the user come the arguments, and then the cells of the `area`. Required.
	apply: ((game: Game, user: any, first: any, second: any, third: any, ...any) -> ())?,
	--- The type of the first argument; "self" is for abilities.
	target: (ArgumentType | "self")?,
	--- What the first argument can be. Numbers and words need it; the others default to the whole board.
	--- Each can be an `Option`. For a cell, "own" is those of the seat's pieces.
	--- For a number, "columns" or "rows" is those that have an empty cell.
	--- For a piece, `{ pile = "market" }` is those of a pile that the seat sees; its own, if each seat has one.
	options: ({ any } | string | { pile: string } | (game: Game, user: any) -> { any })?,
	--- For a cell: offsets from the user, each `{ dx, dy }` and then "empty" or "enemy" if only that may be there.
	steps: { { number | string } }?,
	--- Whether a candidate is allowed: true, or false and a reason.
	allow: ((game: Game, user: any, candidate: any) -> ...any)?,
	--- Why a candidate that is not among the `options` cannot be used. It is asked only when a player tries one.
	why_not: ((game: Game, user: any, candidate: any) -> string?)?,
	--- More arguments.
	args: { ArgumentKeys }?,
	--- The cells that it covers: the target's, or one shape with its size.
	area: ("cell" | AreaKeys)?,
	--- Whether it can be used at all now: true, or false and a reason.
	usable: ((game: Game, user: any) -> ...any)?,
	--- With 2, what is used in round 1 is ready in round 3.
	cooldown: number?,
	--- What it uses up. In "seats" order the default is the turn; else an action for an ability, and nothing for a command.
	cost: ("action" | "turn" | "free")?,
	--- Whether it is offered only as an answer to `game:ask`.
	asked: boolean?,
	--- Whether other teams are not told that it was used, nor what it makes or schedules. See [hidden.md](hidden.md#secret-commands).
	secret: boolean?,
}

--- An ability of pieces.
export type AbilityKeys = VerbKeys & {
	--- The furthest that its target can be, or the nearest and the furthest. Either can be the name of a stat.
	range: { number | string } | number | string | nil,
	--- False if it needs no line of sight.
	sight: boolean?,
	--- False to keep its range from players, where an `allow` narrows it.
	shows_range: boolean?,
	--- Whether a unit can use it while another piece carries it.
	while_carried: boolean?,
}

--- A command of seats.
export type CommandKeys = VerbKeys & {
	--- Whether it is offered only when no other command is.
	last_resort: boolean?,
}

--- An argument after the target.
export type ArgumentKeys = {
	--- What it is. Required.
	type: ArgumentType?,
	--- As for an ability's target.
	range: { number | string } | number | string | nil,
	--- False if it needs no line of sight.
	sight: boolean?,
	--- What it can be, in any form that a target's `options` take. A function gets the earlier arguments after the user.
	options: ({ any } | string | { pile: string } | (game: Game, user: any, ...any) -> { any })?,
	--- For a cell: offsets from the argument before, as for a target.
	steps: { { number | string } }?,
	--- Gets the earlier arguments and then a candidate. Returns true, or false and a reason.
	allow: ((game: Game, user: any, ...any) -> ...any)?,
	--- Gets the same, for a candidate that is not among the `options`. Returns why it is not.
	why_not: ((game: Game, user: any, ...any) -> string?)?,
}

--- One shape, with its size.
export type AreaKeys = {
	--- The cells within this distance of the target.
	burst: number?,
	--- The cells within this distance of the user.
	around: number?,
	--- A line of this length from the user through the target.
	line: number?,
	--- A cone of this length from the user towards the target.
	cone: number?,
}

--- A pile.
export type PileKeys = Definition & {
	--- Whether each seat has its own.
	per_seat: boolean?,
	--- Who sees the pieces in it.
	visible: Visibility?,
}

--- An event that a mod declares.
export type EventKeys = Definition & {
	--- What the log says, with fields in braces: "{piece} takes {cell}." Required.
	text: string?,
}

--- A victory.
export type VictoryKeys = Definition & {
	--- The one scenario in which it is asked, with those that are `like` it.
	scenario: string?,
}

--- A trigger of `tw.on`.
export type TriggerKeys = {
	--- Triggers with a higher priority run first.
	priority: number?,
	--- The one scenario in which it listens, with those that are `like` it.
	scenario: string?,
}

--- An AI.
export type AiKeys = Definition & {
	--- Named measures of what a candidate leads to. Its score is the sum of each times its weight.
	terms: { [string]: (game: Game, plan: Plan, notes: any) -> number? }?,
	--- A whole number for each term; 1 unless given.
	weights: { [string]: number }?,
	--- Whether it starts with the terms and weights of the [stock AI](ai.md#the-stock-ai).
	stock: boolean?,
	--- The most abilities and boardings in one plan, up to 8; 1 unless given, or 3 with `stock`.
	steps: number?,
	--- For some terms, a percentage by which each of their weights is scaled.
	tuning: { [string]: number }?,
	--- In place of terms: what `train` has learnt for a search.
	learnt: LearntKeys?,
	--- False if it is not to be the game's `ai` just because it is declared first.
	default: boolean?,
	--- By name: other terms and weights for some seats or pieces.
	duties: { [string]: DutyKeys }?,
	--- Returns the `notes` of one decision.
	prepare: ((game: Game, seat: number, piece: Piece?, memory: any) -> any)?,
	--- The ready piece with the highest number acts first.
	priority: ((game: Game, piece: Piece) -> number)?,
	--- The most, in percent, by which chance changes a score.
	noise: number?,
	--- In place of terms: returns a command, such as `{ "move", piece, cell }`.
	choose: ((game: Game, seat: number, memory: any) -> { any })?,
	--- For each type of event that its seat sees, a function that returns the new memory.
	remember: { [string]: (game: Game, seat: number, memory: any, event: Event) -> any }?,
}

--- What `train` writes. See [training.md](training.md).
export type LearntKeys = {
	--- Its work for a command, as about how many milliseconds; 50 unless given.
	thought: number?,
	--- The prompts and the words in commands that have features.
	words: { string }?,
	--- The direction in which pieces pile up, from 1 to 8, if they do.
	falls: number?,
	--- By group, the weight of each feature of a position.
	evaluation: { [string]: { [string]: number } }?,
	--- The same for the features of a command.
	ordering: { [string]: { [string]: number } }?,
}

--- Other terms and weights of an AI, for some seats or pieces.
export type DutyKeys = {
	--- The seats that have it; all unless given.
	seats: { number }?,
	--- The kinds of piece that have it; all unless given.
	kinds: { string }?,
	--- Whether it applies to this decision.
	when: ((game: Game, seat: number, piece: Piece?) -> any)?,
	--- More terms.
	terms: { [string]: (game: Game, plan: Plan, notes: any) -> number? }?,
	--- Weights in place of the AI's own.
	weights: { [string]: number }?,
}

--- The keys of every field.
export type FieldKeys = {
	--- What has it; each piece unless given.
	on: ("piece" | "cell" | "seat" | "match")?,
	--- Its value where no definition gives one. Other values must be of the same type; with no default, any will do.
	default: any,
	--- False for bookkeeping, which players are not shown. It is no secret: for that, see `visible`.
	shown: boolean?,
	--- The names that it had in earlier versions of its mod.
	formerly: { string }?,
}

--- A stat.
export type StatKeys = FieldKeys & {
	--- The least that it can be; 0 unless given.
	min: number?,
	--- The most that it can be.
	max: number?,
	--- The category of piece that must give it. With no default that is units, unless this is false.
	required: ("unit" | "piece" | "card" | "item" | false)?,
}

--- A property.
export type PropertyKeys = FieldKeys & {
	--- The values that it may take.
	one_of: { any }?,
	--- As for a stat.
	required: ("unit" | "piece" | "card" | "item" | false)?,
}

--- A variable.
export type VariableKeys = FieldKeys & {
	--- The values that it may take.
	one_of: { any }?,
	--- Who sees it. On a cell in fog it reads as it was last seen, unless this is given as "all".
	visible: Visibility?,
}

--- What `mod.toml` says.
export type ManifestKeys = {
	--- The prefix of the mod's ids: small letters, digits, `_` and `-`. Required.
	id: string?,
	--- What players call it.
	name: string?,
	--- Three numbers, such as "1.0.0". Required.
	version: string?,
	--- A sentence for players.
	description: string?,
	--- Who made it.
	authors: { string }?,
	--- The terms on which others may use it.
	license: string?,
	--- Where to read about it.
	homepage: string?,
	--- Mods that load with it, before it, each with versions such as "*" or "1.2".
	depends: ({ [string]: string } | { string })?,
	--- Mods that load before it if they are chosen.
	optional: ({ [string]: string } | { string })?,
	--- Mods that cannot load with it.
	conflicts: ({ [string]: string } | { string })?,
}

--- # What an AI's terms read

--- What a candidate did to one piece.
export type Change = {
	--- The piece, as it is afterwards.
	piece: Piece,
	--- The change in its health.
	hp: number,
	--- Whether it died or was removed.
	died: boolean?,
	--- Whether it is new.
	spawned: boolean?,
	--- The cell that it came to.
	moved_to: Cell?,
	--- The full ids of statuses that it was given.
	gained: { string }?,
	--- The full ids of statuses that it lost.
	lost: { string }?,
	--- Those of the `gained` that it bore already.
	renewed: { string }?,
	--- By how many percent its kind, stats and statuses have made it [mightier](ai.md#worth), or weaker if below 0.
	might: number?,
	--- If it has changed hands: whose it was, or false for nobody's.
	former_owner: (number | false)?,
}

--- A candidate. It has been carried out on a fork, with middling dice, so `game` shows what it leads to.
export type Plan = {
	--- The seat that decides.
	seat: number,
	--- The piece that moves or acts.
	piece: Piece?,
	--- Where that piece stood before.
	from: Cell?,
	--- The full id of its last ability or command; nil for only moving, or doing nothing.
	ability: string?,
	--- Its first argument.
	target: any,
	--- All its arguments, if it has several.
	args: { any }?,
	--- The options that it picks at the choices that it puts.
	answers: { any }?,
	--- Whether it ends the turn of its piece, or of its seat if it has no piece.
	ends_turn: boolean?,
	--- What it did to each piece.
	changes: { Change },
}

--- # What a test can do

--- The second argument of a test's function. Pieces and commands go by their text forms.
export type Tester = {
	--- Gives commands. One that is refused fails the test.
	play: (...string) -> (),
	--- Gives a command for one of several seats that choose together, out of the order of their numbers.
	play_as: (seat: number, command: string) -> (),
	--- Has an agent ("ai" unless named) give so many commands, or play to the end.
	auto: (count: number?, agent: string?) -> (),
	--- Forces the results of the next rolls. A `chance` is forced with 1 or 0.
	dice: (...number) -> (),
	--- Runs a function that may change the match directly. Elsewhere a test can only look.
	arrange: (change: () -> ()) -> (),
	--- Takes back the last command.
	undo: () -> (),
	--- The piece with an id; nil if it is gone.
	piece: (id: string) -> Piece,
	--- The seat that is to decide; nil when the match is over.
	seat: () -> number?,
	--- The commands that are allowed.
	legal: () -> { string },
	--- The command that an agent ("ai" unless named) would give.
	suggest: (agent: string?) -> string,
	--- The events of the last `play`, `auto` or `arrange`, as text.
	events: () -> { string },
	--- The result, once there is one.
	result: () -> Result?,
	--- What a seat may know, as `turnwright engine` gives it.
	view: (seat: number?) -> { [string]: any },
	--- By piece id: the `least` and `most` change in health that a command may bring, and the percent chance that it `dies`.
	forecast: (command: string) -> { [string]: { least: number, most: number, dies: number } },
	--- Fails unless two values are equal, all the way down.
	equal: (actual: any, expected: any) -> (),
	--- Fails unless one of the last events has this in its text.
	happened: (part: string) -> (),
	--- Fails if one of the last events has this in its text.
	never_happened: (part: string) -> (),
	--- Fails unless a command would be refused, with this in the reason.
	refused: (command: string, part: string?) -> (),
	--- Fails unless all commands and events so far are those in the file's `.snap`, which `--update` writes.
	snapshot: () -> (),
}
