-- The Lua API of Turnwright, as Luau types. Editors load this file for completion, and
-- docs/api.md is made from it. An id is `mod:name`; a bare name means the calling mod's own.

--- # What scripts read
--- Pieces, cells, seats and the game are read-only tables. Reading a field that does not exist is
--- an error. Each also has every stat, property and variable that mods declare for it.

--- A unit, plain piece, card or item. `<` compares pieces in id order, and `tostring` gives "Mage a2".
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
	--- False after it has died or been removed. You can still read it until the command ends. After that, a variable
	--- that held it is nil.
	alive: boolean,
	--- Its health: `max_hp` minus `wounds`. It is 0 if the piece is dead or has no `max_hp`.
	hp: number,
	--- The cell that it stands on; for a dead piece, the one where it died.
	cell: Cell?,
	--- The full id of the pile that it lies in.
	pile: string?,
	--- The piece that carries it.
	carrier: Piece?,
	--- The direction that it faces, in a game with `facing`: "north", "southeast" and so on.
	facing: string?,
	--- A variable for the [timeline](boards.md#the-timeline). When it is full, the piece gets a turn.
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
	--- A stat: a faster piece goes first in initiative order, and more often on a timeline.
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
	--- A variable: the number of the seat that owns it. In fog, that seat sees the cell.
	owner: number?,
	--- The solid piece on it. If there is none, the first other piece on it.
	piece: Piece?,
	--- Extra data from the map, such as `{ zone = "friendly" }` or `{ region = "ford" }`.
	tags: { [string]: any },
	[string]: any,
}

--- A seat, from `game.seats`. A function that takes a seat also takes its number. Hooks are given the number.
export type Seat = {
	--- Counted from 1.
	number: number,
	--- The numbers of all seats in its team, including its own.
	team: { number },
	[string]: any,
}

--- A number for each cell, or nil: `map[cell]`.
export type CellMap = { [Cell]: number? }

--- How a match ends.
export type Result = {
	--- Seat numbers; none for a draw. An interlude needs none.
	winners: { number }?,
	--- The reason that players read. The default is the victory's `name`.
	reason: string?,
	--- The scenario that follows in a campaign.
	next: string?,
	--- Data that the next scenario reads as `game.carry`. Each piece in it becomes a `PieceRecord`. It cannot hold
	--- cells.
	carry: any?,
}

--- A piece as a plain table. `game:spawn` turns it back into a piece.
export type PieceRecord = {
	--- The id of its kind.
	kind: string,
	--- Its variables. Those that hold a piece or a cell are left out.
	set: { [string]: any }?,
	--- What `game:add` has added to its stats.
	bonuses: { [string]: number }?,
	--- Its added statuses, each with its remaining turns, or true if it does not run out.
	statuses: { [string]: number | boolean }?,
	--- What it carries.
	carried: { PieceRecord }?,
}

--- An option of a choice or an argument, with the text and picture that players see. A plain value can be an option
--- too.
export type Option = {
	--- What your script gets if it is chosen: a piece, a cell, a number, text, true or false. The default is its
	--- position in the list.
	value: any?,
	--- What players read in place of the value.
	text: string?,
	--- The name of a picture.
	art: string?,
	--- A sentence about it.
	description: string?,
	--- Its price: a number, text, or a table such as `{ gold = 4 }`. It is only displayed, so your script must take the
	--- payment.
	price: (number | string | { [string]: number })?,
	--- The reason why it cannot be chosen. The option is then grey.
	refused: (string | boolean)?,
}

--- The settings of a choice. See [choices.md](choices.md).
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

--- Anything that can have fields and statuses. A number means that seat.
export type Holder = Piece | Cell | Seat | number | Game
--- A cell, or a piece that stands for its cell.
export type Where = Piece | Cell
--- A place in a pile, counted from its top.
export type PileSlot = { pile: string, seat: number?, position: number?, face_up: boolean? }
--- Where a piece can be put: on a cell, in a carrier, in a pile, or set aside (`false`).
export type Destination = Cell | Piece | string | PileSlot | false

--- The match. It is the first argument of every hook. Where a method takes a cell, you can give a piece to mean its
--- cell.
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
	--- The `carry` from the result of the previous chapter of a campaign.
	carry: any,
	--- The `data` of the `game:ask` that is being asked or answered.
	asked: any,
	--- The board's columns.
	width: number,
	--- The board's rows.
	height: number,
	--- "square4", "square8", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q" or "graph".
	topology: string,

	--- ## Finding pieces
	--- Arrays are in id order unless the description says otherwise. Each is a new array, so you can sort or change it.

	--- Every living piece, on the board or off it; or those of one seat.
	pieces: (self: Game, seat: number?) -> { Piece },
	--- The units on the board; or those of one seat.
	units: (self: Game, seat: number?) -> { Piece },
	--- The units on the board that are enemies of a seat or a piece.
	enemies: (self: Game, of: Piece | number) -> { Piece },
	--- The units on the board that are in the team of a seat or a piece.
	allies: (self: Game, of: Piece | number) -> { Piece },
	--- How many teams still have a unit on the board. The second result is a seat in one of those teams.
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
	--- Whether a piece is of a kind, or a cell has a terrain: `game:is(cell, "forest")`.
	is: (self: Game, subject: Where, id: string) -> boolean,
	--- Whether a seat, or a piece's owner, sees a piece or a cell.
	sees: (self: Game, viewer: Piece | number, subject: Where) -> boolean,
	--- The full ids of every kind, or of those of one category, in load order.
	kinds: (self: Game, category: string?) -> { string },
	--- A kind's `id`, `name`, and the starting value of each of its fields.
	definition: (self: Game, kind: string) -> { [string]: any },

	--- ## Statuses and abilities

	--- Whether something has a status, either added or as a trait.
	has_status: (self: Game, bearer: Holder, status: string) -> boolean,
	--- A status's remaining turns, and the piece that added it. It is nil if the bearer does not have the status.
	status: (self: Game, bearer: Holder, status: string) -> { turns: number?, by: Piece? }?,
	--- The full ids of the statuses that something has.
	statuses: (self: Game, bearer: Holder) -> { string },
	--- Judges a status by its definition: 1 if it helps its bearer, -1 if it harms it, and 0 if that is not clear.
	leaning: (self: Game, status: string) -> number,
	--- The full ids of a piece's abilities: the game's, its kind's, then those that its statuses give.
	abilities: (self: Game, piece: Piece) -> { string },
	--- Whether a piece has an ability.
	has_ability: (self: Game, piece: Piece, ability: string) -> boolean,
	--- The targets that an ability could have from the piece's current cell, even if the piece has no action left.
	targets: (self: Game, piece: Piece, ability: string) -> { any },
	--- Whether a piece could use an ability on a target from its current cell. It must be alive, and no status may
	--- forbid it to act.
	can_target: (self: Game, piece: Piece, ability: string, target: any) -> boolean,

	--- ## The board

	--- The cell at a column and row, or with an id: `game:cell(3, 4)` or `game:cell("3,4")`. It is nil if there is
	--- none.
	cell: (self: Game, x: number | string, y: number?) -> Cell?,
	--- Every cell, or those that have all of some tags, such as `{ region = "ford" }`.
	cells: (self: Game, tags: { [string]: any }?) -> { Cell },
	--- The cells that a piece fills. A piece with a footprint fills several.
	cells_of: (self: Game, piece: Piece) -> { Cell },
	--- The cells beside a cell. Edges and links make no difference.
	neighbours: (self: Game, cell: Where) -> { Cell },
	--- The cells at a distance from `min` to `max`.
	within: (self: Game, cell: Where, min: number, max: number) -> { Cell },
	--- The cell at an offset from another, or nil if that is off the board. On hexes the offset is in axial
	--- coordinates.
	shift: (self: Game, cell: Where, dx: number, dy: number) -> Cell?,
	--- The number of steps between two cells or pieces, ignoring all obstacles.
	distance: (self: Game, a: Where, b: Where) -> number,
	--- The full id of the edge that applies to a step from one cell to another, or nil.
	edge: (self: Game, from: Where, to: Where) -> string?,
	--- What one step costs a piece, ignoring other pieces. If the step is not possible, returns nil and the reason:
	--- "terrain", "edge", "climb", "drop", or "apart" for cells that are not joined.
	step_cost: (self: Game, piece: Piece, from: Where, to: Where) -> (number?, string?),
	--- On which side of a piece something is: "front", "flank" or "back".
	side: (self: Game, subject: Where, of: Piece) -> string,
	--- The cells that a seat owns. With no seat, all cells that have an owner.
	owned: (self: Game, seat: number?) -> { Cell },
	--- Whether the line of sight is free of blocking terrain, edges and higher ground. The answer is the same in both
	--- directions.
	in_sight: (self: Game, a: Where, b: Where) -> boolean,
	--- The cells of a straight line that starts at `from` and continues past `through`. `from` is not included.
	ray: (self: Game, from: Where, through: Where, length: number?) -> { Cell },
	--- The cells of a shape: a "burst" around the target, "around" the origin, or a "line" or "cone" from the origin
	--- towards the target.
	area: (self: Game, shape: string, size: number, origin: Where, target: Where?) -> { Cell },
	--- How many solid pieces of one owner are in a row through a cell, in the best direction. Use it for games like
	--- connect four.
	run: (self: Game, cell: Where) -> number,
	--- Whether a piece, or a new one of a kind and seat, could be put on a cell.
	fits: (self: Game, piece: Piece | string, cell: Where, seat: number?) -> boolean,
	--- The cells where a piece can end a move, and the cost of each. They include its own cell, and those of carriers
	--- that it can board.
	reach: (self: Game, piece: Piece, points: number?) -> ({ Cell }, { number }),
	--- The cells that a piece would step on to get somewhere, and the cost; nil if it cannot.
	path: (self: Game, piece: Piece, goal: Where, points: number?) -> ({ Cell }?, number?),
	--- For each cell, what it costs the piece to walk from there to the nearest goal. Other pieces are ignored unless
	--- `around_pieces` is true. `within = 10` is quicker, but may leave out cells that are more than 10 points from the
	--- piece.
	distances: (self: Game, piece: Piece, goals: Where | { Where }, options: { around_pieces: boolean?, within: number? }?) -> CellMap,
	--- For each cell, how many of the pieces could move and then attack an enemy there. With `weights`, each piece
	--- counts as its weight. It checks range, sight, cooldowns and `usable`, but not `allow`.
	threat: (self: Game, pieces: { Piece }, weights: { number }?) -> CellMap,
	--- Starting cells for armies: for each side, up to `size` free cells near its start on the map. With no start, each
	--- side gets a corner.
	camps: (self: Game, kind: string, sides: number, size: number) -> { { Cell } },

	--- ## Changing things
	--- Call these in `apply`, triggers, effects and `setup`. They do nothing to a dead piece.

	--- Sets a variable. Nil resets it to its default. A table is copied.
	set: (self: Game, holder: Holder, name: string, value: any) -> (),
	--- Adds to a variable, or gives a stat a permanent bonus: `game:add(piece, "attack", 2)`.
	add: (self: Game, holder: Holder, name: string, amount: number) -> (),
	--- Deals exactly this damage, with no formula. Only a `before_damage` trigger can change it. Returns the damage
	--- dealt.
	damage: (self: Game, piece: Piece, amount: number, blame: { by: Piece?, cause: string? }?) -> number,
	--- Restores health, up to `max_hp`. Returns how much.
	heal: (self: Game, piece: Piece, amount: number, credit: { by: Piece? }?) -> number,
	--- Kills a piece unless a `before_death` hook saves it. Returns whether it died.
	kill: (self: Game, piece: Piece, blame: { by: Piece?, cause: string? }?) -> boolean,
	--- Takes a piece out of the match. There is a `removed` event, and no `died` event.
	remove: (self: Game, piece: Piece) -> (),
	--- Makes a piece of a kind, or from a record; nil if there is no room. See `place` for where it can go.
	spawn: (self: Game, kind: string | PieceRecord, owner: number?, at: Destination) -> Piece?,
	--- Puts a piece on a cell, in a carrier, or in a pile: at the bottom, or at a `position` from the top. It then gets
	--- the owner of that carrier or pile. `false` sets it aside, where it stays hidden from the seats that had not seen
	--- it. Returns false if there is no room.
	place: (self: Game, piece: Piece, at: Destination) -> boolean,
	--- Gives a piece another kind or owner (`false` for none). It keeps its id, wounds and statuses.
	transform: (self: Game, piece: Piece, into: { kind: string?, owner: (number | false)? }) -> boolean,
	--- Lets some seats, or all, see a piece until it next moves.
	reveal: (self: Game, piece: Piece, seats: (number | { number })?) -> (),
	--- Shuffles a pile with the match's dice.
	shuffle: (self: Game, pile: string, seat: number?) -> (),
	--- Adds a status. If the bearer already has it, its turns start again.
	add_status: (self: Game, bearer: Holder, status: string, options: { turns: number?, by: Piece? }?) -> (),
	--- Removes a status that was added, but not a trait. Returns whether it was there.
	remove_status: (self: Game, bearer: Holder, status: string) -> boolean,
	--- Changes a cell's terrain.
	set_terrain: (self: Game, cell: Where, terrain: string) -> (),
	--- Changes how high a cell is, from -1000 to 1000.
	set_elevation: (self: Game, cell: Where, elevation: number) -> (),
	--- Puts an edge between two cells, replacing any other. Nil removes the edge. If the cells are not neighbours, the
	--- edge is a link. With `one_way` it applies only from the first cell to the second.
	set_edge: (self: Game, from: Where, to: Where, edge: string?, options: { one_way: boolean? }?) -> (),
	--- Turns a piece to a cell, a piece or a direction such as "north".
	face: (self: Game, piece: Piece, toward: Where | string) -> (),
	--- Rolls a whole number from `low` to `high`. `math.random` uses the same dice.
	roll: (self: Game, low: number, high: number) -> number,
	--- Rolls the dice: `game:chance(25)` is true one time in four.
	chance: (self: Game, percent: number) -> boolean,

	--- ## The course of the match

	--- Writes a line in the log of every seat, or of the seats that you name.
	log: (self: Game, text: string, seats: (number | { number })?) -> (),
	--- Makes an event that was declared with `tw.event`. The seats that you name see it. By default, those that see
	--- every piece and cell in it do.
	emit: (self: Game, event: string, data: { [string]: any }?, seats: (number | { number })?) -> (),
	--- Asks a seat, or a piece's owner, to choose one of some values or `Option`s, and waits. Returns the value, or nil
	--- if the seat declines or there are no options.
	choose: (self: Game, who: Piece | number, options: { any }, terms: Terms?) -> any,
	--- Like `choose`, but the seat picks between `min` and `max` options. Returns their values, in the order picked.
	choose_some: (self: Game, who: Piece | number, options: { any }, terms: Terms?) -> { any },
	--- Asks several seats at the same time, each with its own options. Returns each seat's answer. With `min` or `max`,
	--- each answer is an array.
	choose_together: (self: Game, options: { [number]: { any } }, terms: Terms?) -> { [number]: any },
	--- Asks a seat to give one of some commands, or a piece's owner to use one of some abilities. It does not wait: the
	--- seat is asked after the current hook and its triggers finish. The seat can `decline` if you set `optional`, or
	--- if no answer is possible.
	ask: (self: Game, who: Piece | number, answers: string | { string }, options: { data: any?, prompt: string?, optional: boolean? }?) -> (),
	--- Makes a piece use an ability now, with the usual checks, cost and cooldown. Returns whether it could.
	use: (self: Game, piece: Piece, ability: string, ...any) -> boolean,
	--- Runs a `tw.effect` soon: after the current hook, and after any `game:ask` choices and effects that are already
	--- waiting.
	after: (self: Game, effect: string, data: any?) -> (),
	--- Runs a `tw.effect` later. `at` is "round_start" (the default) or "round_end". It runs `rounds` rounds from now,
	--- or by default the next time that moment comes.
	schedule: (self: Game, effect: string, when: { rounds: number?, at: string?, data: any? }?) -> (),
	--- Ends the current turn, after the current command has finished.
	end_turn: (self: Game) -> (),
	--- Moves the rest of the current turn to the end of the round. Delayed turns continue slowest first.
	delay_turn: (self: Game) -> (),
	--- Gives a seat or a piece an extra turn right after the current one, with new movement points and actions.
	grant_turn: (self: Game, who: Piece | number) -> (),
	--- Skips the next turn that a seat or a piece has in this round. Returns whether it had one. It does nothing in a
	--- `round_start` trigger, because the round's turns are listed after those triggers.
	skip_turn: (self: Game, who: Piece | number) -> boolean,
	--- Gives a piece back its points and actions.
	refresh: (self: Game, piece: Piece) -> (),
	--- Takes away a piece's remaining points and actions for this round. In a `step` trigger, this stops its move.
	exhaust: (self: Game, piece: Piece) -> (),
	--- Ends the match now.
	finish: (self: Game, result: Result) -> (),
	--- The seats that have won, or that would win if the victories were checked now. It is nil if the match would go
	--- on.
	winners: (self: Game) -> { number }?,
	--- The seats and pieces that still have a turn in this round. On a timeline, those of the next twelve turns.
	upcoming: (self: Game) -> { Piece | number },
	--- The units on the board, fastest first, as initiative order would list them.
	initiative: (self: Game) -> { Piece },
	--- For an AI: every command that is allowed now, each an array such as `{ "move", piece, cell }`.
	commands: (self: Game) -> { { any } },

	[string]: any,
}

--- # What a mod declares
--- [mods.md](mods.md) explains these with examples. Every key is optional in these types, because a definition can
--- get it from a data file or through `like`. Keys that a definition must have in the end say "Required".

--- What `require("@turnwright")` gives. Its functions work only while the mod loads.
export type Turnwright = {
	--- Declares the game: its turn order and general rules. Exactly one of the loaded mods must do this.
	game: (keys: GameKeys) -> (),
	--- One way to start a match.
	scenario: (id: string, keys: ScenarioKeys?) -> (),
	--- A kind of piece that has health, takes turns and has a zone of control.
	unit: (id: string, keys: KindKeys?) -> (),
	--- A kind of plain piece, such as a stone, that only fills its cell.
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
	--- A named hook that `game:after` and `game:schedule` can run later.
	effect: (id: string, apply: (game: Game, data: any) -> (), keys: Definition?) -> (),
	--- An event for `game:emit`.
	event: (id: string, keys: EventKeys?) -> (),
	--- A way for the match to end. It returns nothing while the match goes on.
	victory: (id: string, check: (game: Game) -> ...(Result | false | nil), keys: VictoryKeys?) -> (),
	--- A condition that must always be true. Tests and simulations check it after every command. It returns true, or
	--- false and a reason.
	invariant: (id: string, check: (game: Game) -> ...any, keys: Definition?) -> (),
	--- An AI, which `--seats` can name.
	ai: (id: string, keys: AiKeys?) -> (),
	--- A field with a whole number that the definition gives and statuses can change.
	stat: (name: string, keys: StatKeys?) -> (),
	--- A field that the definition gives and that never changes.
	property: (name: string, keys: PropertyKeys?) -> (),
	--- A field that you change with `game:set` and `game:add`.
	variable: (name: string, keys: VariableKeys?) -> (),
	--- Adds a trigger, which runs for every [event](mods.md#events-and-triggers) of a type.
	on: (event: string, trigger: (game: Game, event: Event) -> ...any, keys: TriggerKeys?) -> (),
	--- [Changes](mods.md#patches) a definition of this mod, or of one that it depends on.
	patch: (id: string, changes: { [string]: any }) -> (),
	--- Updates old matches. It runs once on a match that was last played with a version of this mod older than
	--- `version`.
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
--- For each stat: an amount to add, a table with `add` and `percent`, or a function that returns an amount to add.
export type Modifiers = { [string]: number | ModifierKeys | (game: Game, bearer: any) -> number? }

--- The keys of every definition.
export type Definition = {
	--- The name that players read. The default comes from the id.
	name: (string | number)?,
	--- A sentence for players.
	description: string?,
	--- Data for its own scripts, which `tw.numbers` gives them.
	numbers: { [string]: any }?,
	--- Another definition of the same sort. This one starts with a copy of its keys.
	like: string?,
	--- True if it is not used in play, and exists only to be copied with `like`.
	template: boolean?,
	--- The ids that it had in earlier versions of its mod, so that old saves load.
	formerly: { string }?,
}

--- The keys that both a game and a scenario can have. The game's values apply to all its scenarios.
export type MatchKeys = Definition & {
	--- The round after which the match is a draw. The scenario or the game must give it.
	rounds: number?,
	--- A file of the mod or of the bundled maps, or a map written in place.
	map: (string | MapKeys)?,
	--- The shape of the cells, if the map does not say. The default is "square4".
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
	--- Who gets a turn. "sides": each seat, with all its pieces. "initiative": each unit, by `speed`. "seats": each
	--- seat, for one command. "timeline": each unit, when its charge is full. Required.
	order: ("sides" | "initiative" | "seats" | "timeline")?,
	--- The lengths of a turn and a round on a timeline.
	timeline: TimelineKeys?,
	--- Whether a piece faces the direction of its last step or target.
	facing: boolean?,
	--- Whether a piece can move only once a turn, even if it has points left.
	one_move: boolean?,
	--- Your own turn order. It returns the turns of a round: seat numbers, pieces and ids of effects.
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
	--- Which agents play as `easy`, `normal` and `hard`.
	levels: LevelKeys?,
	--- How `mcts` searches this game.
	search: SearchKeys?,
	--- What a seat is shown beside the board, in place of the piles and variables. See [client.md](client.md#panels).
	panels: ((game: Game, seat: number?) -> { any })?,
	--- What a seat is shown on cells, edges and pieces.
	marks: ((game: Game, seat: number?) -> { Mark })?,
	--- A seat's score, for the result: a field of seats, or a function. It is the field `score` or `points` unless given.
	score: (string | false | (game: Game, seat: number) -> number)?,
	--- Guesses what is hidden from a seat, for its agent and its forecasts. It can change the fork and roll dice. See
	--- [hidden.md](hidden.md#guessing).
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
	--- Says how good the position is for a seat, from 0 (lost) to 1 (won), so that a simulation can stop early.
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

--- On "square8", the numbers by which the cost of a step is multiplied.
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
	--- A faster piece goes first in initiative order, and more often on a timeline.
	speed: number?,
	--- Damage that it starts with.
	wounds: number?,
	--- What it can do.
	abilities: { string }?,
	--- Statuses that it always has.
	traits: { string }?,
	--- Statuses that it gives to the piece that carries it.
	grants: { string }?,
	--- Its movement class.
	movement: string?,
	--- The offsets of the extra cells that a large piece fills. They are mirrored for seats 2, 4, 6 and 8.
	footprint: { { number } }?,
	--- False lets it share a cell.
	solid: boolean?,
	--- How many units of its seat can board it. It then has the ability `unload`.
	capacity: number?,
	--- The kinds and movement classes that can board it. The default is any unit that is not a carrier.
	carries: { string }?,
	--- Whether it keeps its points when it acts.
	moves_after_acting: boolean?,
	--- What others see while it is hidden. Pieces with the same back look the same.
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
	--- What it adds to the cost of a step: from 0 (the default) to 100.
	cost: EntryCost?,
	--- Whether it blocks sight, from both sides.
	blocks_sight: boolean?,
	--- Such as "#7a6a58", if it has no art.
	colour: string?,
}

--- A movement class.
export type MovementKeys = Definition & {
	--- This class's own cost for some terrains, such as `{ forest = 3 }`.
	costs: { [string]: EntryCost }?,
	--- This class's own cost for some edges, such as `{ fence = "impassable" }`.
	edge_costs: { [string]: EntryCost }?,
	--- How many levels one step can go up: a number or the name of a stat. By default there is no limit.
	climb: (number | string)?,
	--- How many levels one step can go down, given in the same way.
	drop: (number | string)?,
	--- Whether it passes over pieces, impassable terrain and the edges that `edge_costs` leaves out.
	flies: boolean?,
}

--- A status.
export type StatusKeys = Definition & {
	--- How many turns it lasts. By default it lasts until it is removed.
	turns: number?,
	--- When it loses a turn. The default is the end of its bearer's turn.
	ticks: ("turn_end" | "turn_start" | "round_end")?,
	--- What it does to its bearer's stats.
	modify: Modifiers?,
	--- What it does to the stats of pieces near its bearer.
	aura: AuraKeys?,
	--- What its bearer cannot do.
	forbids: { "move" | "act" }?,
	--- Extra abilities for its bearer.
	abilities: { string }?,
	--- A movement class that replaces its bearer's own.
	movement: string?,
	--- True hides its bearer from other teams. "in_fog" does so only in a scenario with fog.
	hides: (boolean | "in_fog")?,
	--- A team still sees the hidden bearer if it has a piece within this distance.
	seen_within: number?,
	--- Who sees the status.
	visible: Visibility?,
	--- A trigger for each type of event about its bearer.
	on: { [string]: (game: Game, bearer: any, event: Event) -> ...any }?,
	--- Like `on`, but for every event of that type, whatever it is about.
	watch: { [string]: (game: Game, bearer: Piece, event: Event) -> ...any }?,
	--- Triggers with a higher priority run first.
	priority: number?,
}

--- A change to one stat.
export type ModifierKeys = {
	--- An amount to add.
	add: number?,
	--- A percentage, applied after all amounts have been added.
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
	--- Makes it happen. It gets the user, then the arguments, and then the cells of the `area`. Required.
	apply: ((game: Game, user: any, first: any, second: any, third: any, ...any) -> ())?,
	--- The type of the first argument; "self" is for abilities.
	target: (ArgumentType | "self")?,
	--- The values that the first argument can have. Numbers and words need this. For other types the default is the
	--- whole board. Each value can be an `Option`. For a cell, "own" means the cells of the seat's pieces. For a
	--- number, "columns" or "rows" means those that have an empty cell. For a piece, `{ pile = "market" }` means the
	--- visible pieces of that pile. If each seat has such a pile, its own is used.
	options: ({ any } | string | { pile: string } | (game: Game, user: any) -> { any })?,
	--- For a cell: the allowed offsets from the user. `{ 0, 1, "empty" }` allows only an empty cell, and
	--- `{ 1, 1, "enemy" }` only an enemy.
	steps: { { number | string } }?,
	--- Whether a candidate is allowed: true, or false and a reason.
	allow: ((game: Game, user: any, candidate: any) -> ...any)?,
	--- Returns the reason to show when a player tries a value that is not in `options`.
	why_not: ((game: Game, user: any, candidate: any) -> string?)?,
	--- More arguments.
	args: { ArgumentKeys }?,
	--- The cells that it covers: the target's, or one shape with its size.
	area: ("cell" | AreaKeys)?,
	--- Whether it can be used at all now: true, or false and a reason.
	usable: ((game: Game, user: any) -> ...any)?,
	--- Rounds to wait. With 2, something that is used in round 1 is ready again in round 3.
	cooldown: number?,
	--- What it uses up. In "seats" order the default is the turn. In other orders an ability costs an action, and a
	--- command is free.
	cost: ("action" | "turn" | "free")?,
	--- Whether it is offered only as an answer to `game:ask`.
	asked: boolean?,
	--- True hides from other teams that it was used, and what it makes or schedules. See
	--- [hidden.md](hidden.md#secret-commands).
	secret: boolean?,
}

--- An ability of pieces.
export type AbilityKeys = VerbKeys & {
	--- The furthest that its target can be, or the nearest and the furthest. Either can be the name of a stat.
	range: { number | string } | number | string | nil,
	--- False if it needs no line of sight.
	sight: boolean?,
	--- False hides its range from players. Use it when `allow` makes the real range smaller.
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
	--- Limits it to one scenario, and those that are `like` that one.
	scenario: string?,
}

--- A trigger of `tw.on`.
export type TriggerKeys = {
	--- Triggers with a higher priority run first.
	priority: number?,
	--- Limits it to one scenario, and those that are `like` that one.
	scenario: string?,
}

--- An AI.
export type AiKeys = Definition & {
	--- Named functions that each measure one result of a candidate. The candidate's score is the sum of each term times
	--- its weight.
	terms: { [string]: (game: Game, plan: Plan, notes: any) -> number? }?,
	--- A whole number for each term; 1 unless given.
	weights: { [string]: number }?,
	--- Whether it starts with the terms and weights of the [stock AI](ai.md#the-stock-ai).
	stock: boolean?,
	--- How many abilities a piece can use in one plan, up to 8. Boarding a carrier counts as one. The default is 1, or
	--- 3 with `stock`.
	steps: number?,
	--- For some terms, a percentage by which each of their weights is scaled.
	tuning: { [string]: number }?,
	--- In place of terms: what `train` has learnt for a search.
	learnt: LearntKeys?,
	--- The first AI that is declared normally becomes the game's `ai`. False prevents that.
	default: boolean?,
	--- Named duties. Each gives some seats or pieces different terms and weights.
	duties: { [string]: DutyKeys }?,
	--- Runs once before each decision. The terms get its result as `notes`.
	prepare: ((game: Game, seat: number, piece: Piece?, memory: any) -> any)?,
	--- The ready piece with the highest number acts first.
	priority: ((game: Game, piece: Piece) -> number)?,
	--- Changes each score randomly by up to this percentage.
	noise: number?,
	--- In place of terms: returns a command, such as `{ "move", piece, cell }`.
	choose: ((game: Game, seat: number, memory: any) -> { any })?,
	--- For each type of event that its seat sees, a function that returns the new memory.
	remember: { [string]: (game: Game, seat: number, memory: any, event: Event) -> any }?,
}

--- What `train` writes. See [training.md](training.md).
export type LearntKeys = {
	--- How much it thinks about a command, in roughly milliseconds; 50 unless given.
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
	--- What has the field. The default is every piece.
	on: ("piece" | "cell" | "seat" | "match")?,
	--- Its value if the definition gives none. All its values must have the same type as this. With no default, any
	--- type is allowed.
	default: any,
	--- False keeps it off the cards and panels. That does not make it secret: use `visible` for that.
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
	--- The category of piece that must give it a value. If the stat has no default, this is "unit" unless you set it to
	--- false.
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
	--- Who sees it. In fog, a seat sees a cell's variable as it last saw it, unless you write "all" here.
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
	--- Those statuses in `gained` that it already had.
	renewed: { string }?,
	--- The change in its [might](ai.md#worth), in percent, from its kind, stats and statuses. Below 0 means weaker.
	might: number?,
	--- If its owner changed: the previous owner, or false if it had none.
	former_owner: (number | false)?,
}

--- A candidate that an AI is scoring. It has already been played on a fork, with average dice, so `game` shows its
--- result.
export type Plan = {
	--- The seat that decides.
	seat: number,
	--- The piece that moves or acts.
	piece: Piece?,
	--- Where that piece stood before.
	from: Cell?,
	--- The full id of its last ability or command. It is nil if the plan is only to move, or to do nothing.
	ability: string?,
	--- Its first argument.
	target: any,
	--- All its arguments, if it has several.
	args: { any }?,
	--- Its answers to the choices that its command asks.
	answers: { any }?,
	--- Whether it ends the turn of its piece, or of its seat if it has no piece.
	ends_turn: boolean?,
	--- What it did to each piece.
	changes: { Change },
}

--- # What a test can do

--- `t`, the second argument of a test's function. Give pieces and commands as text, such as "a1" and "move a1 2,3".
export type Tester = {
	--- Gives commands. One that is refused fails the test.
	play: (...string) -> (),
	--- When several seats choose together, gives a command for the seat that you name.
	play_as: (seat: number, command: string) -> (),
	--- Lets an agent ("ai" by default) give `count` commands. With no count, it plays to the end.
	auto: (count: number?, agent: string?) -> (),
	--- Sets the results of the next rolls. For a `game:chance`, give 1 for true and 0 for false.
	dice: (...number) -> (),
	--- Runs a function that can change the match directly. Outside it, a test can only read the match and give
	--- commands.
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
	--- Fails unless two values are equal. Tables are compared by their contents.
	equal: (actual: any, expected: any) -> (),
	--- Fails unless one of the last events has this in its text.
	happened: (part: string) -> (),
	--- Fails if one of the last events has this in its text.
	never_happened: (part: string) -> (),
	--- Fails unless a command would be refused, with this in the reason.
	refused: (command: string, part: string?) -> (),
	--- Fails unless all commands and events so far match the test file's `.snap`. `turnwright test --update` writes
	--- that file.
	snapshot: () -> (),
}
