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
	--- The cell that it stands on.
	cell: Cell?,
	--- The full id of the pile that it lies in.
	pile: string?,
	--- The piece that carries it.
	carrier: Piece?,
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
	--- Seat numbers; none for a draw.
	winners: { number },
	--- Why, for players. It is the victory's `name` unless given.
	reason: string?,
	--- The scenario that follows in a campaign.
	next: string?,
	--- What that scenario reads as `game.carry`. It cannot hold pieces or cells.
	carry: any?,
}

export type Holder = Piece | Cell | Seat | number | Game
export type Where = Piece | Cell
export type PileSlot = { pile: string, seat: number?, position: number?, face_up: boolean? }
export type Destination = Cell | Piece | string | PileSlot | false

--- The match: the first argument of every hook. Where a cell is wanted, a piece means its cell.
export type Game = {
	--- The round, from 1; 0 during setup.
	round: number,
	--- "setup", "round_start", "turn_start", "command", "resolving", "choice", "turn_end", "round_end" or "over".
	phase: string,
	--- The number of the seat whose turn it is.
	seat: number?,
	--- The piece whose turn it is, in initiative order.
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
	--- The cells one step away.
	neighbours: (self: Game, cell: Where) -> { Cell },
	--- The cells at a distance from `min` to `max`.
	within: (self: Game, cell: Where, min: number, max: number) -> { Cell },
	--- The cell at an offset; nil off the board. On hexes the offset is axial.
	shift: (self: Game, cell: Where, dx: number, dy: number) -> Cell?,
	--- The steps between two cells or pieces, whatever lies between them.
	distance: (self: Game, a: Where, b: Where) -> number,
	--- Whether no terrain blocks the line of sight. It is the same from either end.
	in_sight: (self: Game, a: Where, b: Where) -> boolean,
	--- The straight line from `from` through `through` and on, without `from`.
	ray: (self: Game, from: Where, through: Where, length: number?) -> { Cell },
	--- The cells of a shape: "burst" round the target, "around" the origin, or a "line" or "cone" between.
	area: (self: Game, shape: string, size: number, origin: Where, target: Where?) -> { Cell },
	--- The length of the longest straight line of one owner's solid pieces through a cell.
	run: (self: Game, cell: Where) -> number,
	--- Whether a piece, or a new one of a kind and seat, could be put on a cell.
	fits: (self: Game, piece: Piece | string, cell: Where, seat: number?) -> boolean,
	--- The cells on which a piece can end a move, its own included, and the cost of each.
	reach: (self: Game, piece: Piece, points: number?) -> ({ Cell }, { number }),
	--- The cells that a piece would step on to get somewhere, and the cost; nil if it cannot.
	path: (self: Game, piece: Piece, goal: Where, points: number?) -> ({ Cell }?, number?),
	--- What it costs a piece to walk from each cell to the nearest goal, over the terrain alone unless told.
	--- With `within`, only the cells within so many points of the piece are sure to be covered, which is quicker.
	distances: (self: Game, piece: Piece, goals: Where | { Where }, options: { around_pieces: boolean?, within: number? }?) -> CellMap,
	--- For each cell, the summed weights (1 unless given) of the pieces that could strike it after a move.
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
	--- Makes a piece; nil if there is no room. See `place` for where it can go.
	spawn: (self: Game, kind: string, owner: number?, at: Destination) -> Piece?,
	--- Puts a piece on a cell, in a carrier's hands, at the bottom of a pile or a `position` from its top,
	--- or aside (`false`). It then belongs to that carrier or pile. Returns false if there is no room.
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
	--- A whole number from `low` to `high`. `math.random` rolls the same dice.
	roll: (self: Game, low: number, high: number) -> number,
	--- True in `percent` cases of a hundred.
	chance: (self: Game, percent: number) -> boolean,

	--- ## The course of the match

	--- Says something to everyone, or to some seats.
	log: (self: Game, text: string, seats: (number | { number })?) -> (),
	--- Announces a `tw.event`, to some seats or else to those that see every piece and cell in it.
	emit: (self: Game, event: string, data: { [string]: any }?, seats: (number | { number })?) -> (),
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
	--- Drops the next turn that a seat or a piece has this round. Returns whether it had one.
	skip_turn: (self: Game, who: Piece | number) -> boolean,
	--- Gives a piece back its points and actions.
	refresh: (self: Game, piece: Piece) -> (),
	--- Ends a piece's part in this round.
	exhaust: (self: Game, piece: Piece) -> (),
	--- Ends the match now.
	finish: (self: Game, result: Result) -> (),
	--- Who has won, or would if the victories were asked now; nil while the match would go on.
	winners: (self: Game) -> { number }?,
	--- The seats and pieces that are still to have a turn this round.
	upcoming: (self: Game) -> { Piece | number },
	--- The units on the board, fastest first, as initiative order would list them.
	initiative: (self: Game) -> { Piece },
	--- For an AI: every command that is allowed now, each an array such as `{ "move", piece, cell }`.
	commands: (self: Game) -> { { any } },

	[string]: any,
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
}

--- A candidate. It has been carried out on a fork, with middling dice, so `game` shows what it leads to.
export type Plan = {
	--- The seat that decides.
	seat: number,
	--- The piece that moves or acts.
	piece: Piece?,
	--- Where that piece stood before.
	from: Cell?,
	--- The full id of the ability or command; nil for only moving, or doing nothing.
	ability: string?,
	--- Its first argument.
	target: any,
	--- All its arguments, if it has several.
	args: { any }?,
	--- What it did to each piece.
	changes: { Change },
}

--- # What a test can do

--- The second argument of a test's function. Pieces and commands go by their text forms.
export type Tester = {
	--- Gives commands. One that is refused fails the test.
	play: (...string) -> (),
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
