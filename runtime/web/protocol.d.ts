// Made from the server's types by the test in site/protocol_types.rs. Do not edit it.

type Ability = { 
/**
 * What its commands start with.
 */
word: string, by_piece: boolean, cooldown: number, 
/**
 * The types of its arguments.
 */
sorts: Array<string>, range: [RangeEnd, RangeEnd] | null, id: string, name: string, description: string, };

type Aim = "column" | "row";

type Answer = null | PiecePreview | { [key in string]: number } | Preview | Offer | ReplayFrame;

/**
 * An option of a command's argument that its mod has described.
 */
type ArgumentOption = { verb: string, 
/**
 * The piece that would do it.
 */
piece: string | null, 
/**
 * The words of the arguments before.
 */
earlier: Array<string>, option: OptionView, };

type Ask = { "play": Plan } | { "preview": Plan } | { "piece": string } | "danger" | "hint" | "undo" | "redo" | "resign" | "sit";

type Balance = { games: number, seats: Array<SeatBalance>, 
/**
 * The report, as a page; or the address at which a server offers that.
 */
report: string, };

/**
 * The board in a [`View`].
 */
type BoardView = { 
/**
 * The name of its topology.
 */
topology: string, 
/**
 * Its columns; for a graph, its cells.
 */
width: number, 
/**
 * Its rows.
 */
height: number, 
/**
 * The ids of the terrains.
 */
legend: Array<string>, 
/**
 * Row by row, an index into `legend` for each cell that exists.
 */
terrain: Array<number | null>, 
/**
 * For a graph, the id, tags and links of each cell.
 */
cells: Array<GraphCell>, 
/**
 * Row by row, the elevation of each cell; empty if all are at 0.
 */
elevation: Array<number>, 
/**
 * The walls, doors and links between cells.
 */
edges: Array<EdgeView>, };

/**
 * Something that an AI thought of doing.
 */
type CandidateWhy = { 
/**
 * One command, or several that go together, in their text forms.
 */
commands: Array<string>, 
/**
 * The piece that moves or acts.
 */
piece: string | null, 
/**
 * Where that piece ends.
 */
cell: string | null, 
/**
 * The sum of the terms, with the AI's noise.
 */
score: number, 
/**
 * Each term's name, and its measure times its weight.
 */
terms: Array<[string, number]>, };

/**
 * What a hook asks of the seat whose view it is.
 */
type ChoiceView = { 
/**
 * The piece for which it chooses.
 */
piece: string | null, 
/**
 * Who says the prompt.
 */
speaker: string | null, 
/**
 * The name of a picture that goes with it.
 */
art: string | null, 
/**
 * What it can choose, and what it cannot.
 */
options: Array<OptionView>, 
/**
 * The fewest and the most that it picks before `done`; none if it chooses just one.
 */
several: [number, number] | null, 
/**
 * Whether it may `decline`.
 */
optional: boolean, 
/**
 * Whether other teams will not be told its answer.
 */
secret: boolean, 
/**
 * The words of what it has picked.
 */
picked: Array<string>, 
/**
 * Whether it has answered, and waits for other seats.
 */
answered: boolean, };

/**
 * The hooks that a command ran, and its events.
 */
type CommandWhy = { 
/**
 * In the order in which they were called.
 */
hooks: Array<HookRun>, 
/**
 * How many more ran, past the thousand that are kept.
 */
omitted: number, 
/**
 * The events that the viewer saw, each as [`Match::event_json`] gives it.
 */
events: Array<JsonValue>, 
/**
 * Whether those are the events of the history. They may not be if the mods have been edited since.
 */
is_as_played: boolean, 
/**
 * Whether the viewer is shown only what ran before anything hidden had a part in it.
 */
is_guarded: boolean, };

/**
 * When a page asks before it gives a command.
 */
type Confirm = "always" | "if_harmful";

/**
 * How something looks and sounds. Once read, its names have become addresses.
 */
type Cue = { art: string | null, sheet: SpriteSheet | null, projectile: string | null, frames: Array<string>, sound: string | null, aims: Aim | null, confirm: Confirm | null, };

type Decision = { why: DecisionWhy, 
/**
 * The match as it was then.
 */
view: View, 
/**
 * Those of `why`, in the page's language.
 */
stand_ins: Array<string>, };

/**
 * What an AI weighed. One that has no terms, such as a search, has no candidates.
 */
type DecisionWhy = { 
/**
 * The best fifty, best first.
 */
candidates: Array<CandidateWhy>, 
/**
 * How many there were.
 */
count: number, 
/**
 * By cell, how good it would be for the best candidate's piece to end there.
 */
heat: { [key in string]: Heat }, 
/**
 * The hidden things for which its hooks read a stand-in.
 */
stand_ins: Array<Message>, };

type Destination = { "to": "file", file: string, patch: boolean, } | { "to": "script" } | { "to": "nowhere" };

/**
 * An argument of a [`Message`]. It carries its own names, so it can be worded without the rules.
 */
type Detail = number | string | { 
/**
 * Its id.
 */
piece: string, 
/**
 * The id of its kind.
 */
kind: string, 
/**
 * The name of its kind, as the mod wrote it.
 */
name: string, } | { 
/**
 * Its sort, as the keys of translations have it: `kind`, `status` and so on.
 */
sort: string, 
/**
 * Its id.
 */
id: string, 
/**
 * Its name, as the mod wrote it.
 */
name: string, } | { 
/**
 * As the mod wrote them.
 */
text: string, } | { 
/**
 * The things.
 */
items: Array<Detail>, 
/**
 * The code of what stands between them.
 */
between: string, } | Message;

/**
 * The first place where a history and its rerun part.
 */
type Difference = { 
/**
 * How many commands of the match come out as they did.
 */
after: number, 
/**
 * The command that does not; none if the start does not.
 */
command: string | null, 
/**
 * What happened then.
 */
was: string, 
/**
 * What happens now.
 */
now: string, };

type EdgeKind = { colour: [number, number, number] | null, 
/**
 * None if it is impassable.
 */
cost: number | null, opaque: boolean, id: string, name: string, description: string, };

/**
 * An edge in a [`View`].
 */
type EdgeView = { 
/**
 * The id of its kind.
 */
kind: string, 
/**
 * One end.
 */
from: string, 
/**
 * The other.
 */
to: string, 
/**
 * Whether it counts only from the first to the second.
 */
one_way: boolean, 
/**
 * Whether its ends are not neighbours.
 */
link: boolean, };

type Ending = { reason: string | null, 
/**
 * Whether a chapter follows.
 */
next: boolean, 
/**
 * Of each seat, in a game that has them.
 */
scores: Array<number> | null, };

type Evaluated = { 
/**
 * The line's values.
 */
text: string, events: Array<string>, };

type Excerpt = { file: string, line: number, 
/**
 * The number of the first line of `source`.
 */
first: number, source: Array<string>, };

type FieldEntry = { 
/**
 * What scripts call it.
 */
name: string, 
/**
 * What players do.
 */
label: string, scope: string, default: JsonValue, required: boolean, variable: boolean, 
/**
 * False for bookkeeping, which players are not shown.
 */
shown: boolean, 
/**
 * Whether a mod declares it, and not the runtime.
 */
declared: boolean, };

/**
 * A line of a mod's file.
 */
type FileLine = { 
/**
 * The id of the mod; none for the Lua library that comes with the runtime.
 */
owner: string | null, 
/**
 * The file's path as errors show it: [`Tree::label`](crate::files::Tree::label), a slash, and its path in the mod.
 */
file: string, 
/**
 * Counted from 1.
 */
line: number, };

/**
 * What a command may do, as far as the seat that gives it knows.
 */
type Forecast = { 
/**
 * Whether the chances are exact: every outcome was run, and none rests on a stand-in.
 */
exact: boolean, 
/**
 * Whether it ran only a sample of the outcomes of the dice and the unseen cards.
 */
sampled: boolean, 
/**
 * How many runs it rests on.
 */
runs: number, 
/**
 * The hidden things that the command's hooks read a stand-in for.
 */
stand_ins: Array<Message>, 
/**
 * The chance that the command stops at a choice. What follows that is not forecast.
 */
interrupted: number, 
/**
 * The pieces that it may affect, in id order.
 */
pieces: Array<Prospect>, };

/**
 * One call of a function within a hook, such as a damage formula.
 */
type FunctionRun = { 
/**
 * What it was called where it was defined, if anything.
 */
name: string | null, 
/**
 * Where it is written.
 */
location: FileLine, 
/**
 * Its locals as they stood when it returned.
 */
locals: Array<Variable>, };

/**
 * A cell of a graph in a [`View`].
 */
type GraphCell = { 
/**
 * Its id.
 */
id: string, 
/**
 * What the map says of it.
 */
tags: JsonValue, 
/**
 * The ids of its neighbours.
 */
links: Array<string>, };

/**
 * One cell of a heat map.
 */
type Heat = { 
/**
 * The best score of a candidate that ends there.
 */
score: number, 
/**
 * The rank of that score, from 0 for the worst to 9 for the best. One winning move would flatten a linear scale.
 */
rank: number, };

/**
 * The fields and statuses of something in a [`View`].
 */
type HolderView = { 
/**
 * The stats, properties and variables that are not nil.
 */
fields: { [key in string]: JsonValue }, 
/**
 * The statuses, applied or innate.
 */
statuses: Array<StatusView>, 
/**
 * What makes its stats differ from their definitions.
 */
modifiers?: Array<ModifierView>, };

/**
 * One call of a hook.
 */
type HookRun = { 
/**
 * What it is, such as `ability frost:bolt apply`.
 */
name: string, 
/**
 * Where it is written.
 */
location: FileLine, 
/**
 * How many hooks were running when it was called. The nearest one before it with one less set it off.
 */
depth: number, 
/**
 * Whether it only answered a question, as a modifier or an `allow` does. There may be many of these.
 */
is_question: boolean, 
/**
 * What it was given after `game`.
 */
arguments: Array<Variable>, 
/**
 * What it returned, if that was anything and was wanted.
 */
answer: Variable | null, 
/**
 * Its locals as they stood when it returned; none if the viewer may not know them.
 */
locals: Array<Variable> | null, 
/**
 * The first twenty calls of functions that it made, directly or not, in order. A question has none, and nor has a
 * hook whose locals the viewer may not know.
 */
functions: Array<FunctionRun>, 
/**
 * What it printed.
 */
printed: Array<string>, 
/**
 * Whether it stopped at a choice, and did not return.
 */
is_waiting: boolean, 
/**
 * The positions of the command's events that happened while it ran, in it or in the hooks that it set off.
 */
events: { start: number, end: number, }, };

type InstalledMod = { 
/**
 * What it is removed by.
 */
key: string, name: string, 
/**
 * Empty if it cannot be read.
 */
version: string, 
/**
 * Whether it is only kept for old saves.
 */
replaced: boolean, };

/**
 * A card, a token or a counter in a [`Row`]. With no keys it is an empty slot.
 */
type Item = { 
/**
 * What it looks like.
 */
shape: Shape, 
/**
 * The id of the piece that it stands for.
 */
piece: string | null, 
/**
 * Whether it is face down.
 */
back: boolean, 
/**
 * The name of its picture.
 */
art: string | null, 
/**
 * The name of a small picture for its corner.
 */
icon: string | null, 
/**
 * What it is called.
 */
text: string | null, 
/**
 * How many there are.
 */
count: number | null, 
/**
 * A number for its corner.
 */
badge: number | null, 
/**
 * Its colour, as `#rrggbb`.
 */
colour: string | null, 
/**
 * Small counters on it, such as a price.
 */
chips: Array<Item>, 
/**
 * The argument that a click on it adds to a command, if not its piece.
 */
word: JsonValue | null, 
/**
 * The only verbs that a click on it is for; none for any.
 */
verbs: Array<string>, };

type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

type KeptTest = { 
/**
 * What a user calls its file.
 */
file: string, text: string, };

type Kind = { 
/**
 * Its name as the mod wrote it, by which a line of dialogue names its speaker.
 */
written_name: string, category: string, glyph: string | null, fields: { [key in string]: JsonValue }, abilities: Array<string>, traits: Array<string>, solid: boolean, 
/**
 * How many units it can carry.
 */
capacity: number, id: string, name: string, description: string, };

/**
 * What a definition is called.
 */
type Label = { id: string, name: string, description: string, };

/**
 * A sort of slow request. Each has a thread of its own.
 */
type Lane = "files" | "console" | "problems" | "last_edit" | "tests" | "balance" | "why";

/**
 * What the last change of the rules did.
 */
type LastEdit = { 
/**
 * Empty if the rules have not changed in this match.
 */
files: Array<string>, numbers: Array<NumberChange>, 
/**
 * The first command that would now come out otherwise.
 */
difference: Difference | null, 
/**
 * Whether that was not looked for, because it could tell a secret.
 */
secret: boolean, };

/**
 * The command behind a line of the log, run again.
 */
type LineWhy = { 
/**
 * Who gave it, and its text form; none if that could tell a secret.
 */
command: [Seat, string] | null, 
/**
 * Whether an AI is known to have given it.
 */
by_agent: boolean, why: CommandWhy, 
/**
 * Each of its events in the page's language.
 */
lines: Array<string>, 
/**
 * Which of them was asked about; none if they are no longer those of the log.
 */
event: number | null, 
/**
 * The pieces of that event, as they were before the command.
 */
parties: Array<PieceWhy>, };

type MadeMod = { id: string, folder: string, };

type MapEdit = { 
/**
 * The id of the scenario that was painted on.
 */
scenario: string, sketch: Sketch, 
/**
 * The name of a new scenario that is `like` it. With none, the scenario itself changes.
 */
copy: string | null, seen: { [key in string]: string }, };

type MapSheet = { 
/**
 * The id and the name of each scenario that has a board.
 */
scenarios: Array<[string, string]>, 
/**
 * The id of this one.
 */
scenario: string, 
/**
 * The most that it has.
 */
seats: number, topology: string, 
/**
 * None where there is nothing to paint: no board, one that is too large, or one of Tiled's.
 */
sketch: Sketch | null, 
/**
 * The id and the tags of each cell of a graph.
 */
positions: Array<[string, JsonValue]>, 
/**
 * The pieces that its scripts add.
 */
scripted: Array<SketchPiece>, 
/**
 * What a user calls the map's file, if it has one.
 */
file: string | null, tiled: boolean, 
/**
 * Whether the scenario is the modder's and its map can be saved, so that it needs no copy.
 */
own: boolean, 
/**
 * The id of the mod that a copy would go to.
 */
copies_to: string | null, 
/**
 * Whether the game has a use for these on such a board.
 */
has_elevation: boolean, has_owners: boolean, has_facing: boolean, seen: { [key in string]: string }, };

/**
 * A picture, a colour or a few words on one cell, edge or piece.
 */
type Mark = { 
/**
 * The cell that it is on.
 */
cell: string | null, 
/**
 * The two cells that it is between.
 */
edge: [string, string] | null, 
/**
 * The id of the piece that it is on.
 */
piece: string | null, 
/**
 * The name of its picture.
 */
art: string | null, 
/**
 * The seat whose colour it has.
 */
seat: Seat | null, 
/**
 * Its colour, as `#rrggbb`.
 */
colour: string | null, 
/**
 * A few words, or a number.
 */
text: string | null, };

type Media = { 
/**
 * Addresses by `mod:name`, and by the bare name for the last mod that has it.
 */
art: { [key in string]: string }, 
/**
 * The addresses of the runtime's own pictures, for what the mods do not draw.
 */
stock: { [key in string]: string }, sounds: { [key in string]: string }, 
/**
 * By `section/mod:name`, and by `section/name`.
 */
cues: { [key in string]: Cue }, 
/**
 * The field of a cell that holds the seat whose ground it is.
 */
territory: string | null, };

/**
 * A refusal, an event or a part of one. It displays in English.
 */
type Message = { 
/**
 * What is said, such as `refusal-out-of-range`.
 */
code: string, 
/**
 * What it is said of.
 */
args?: { [key in string]: Detail }, };

type ModEntry = { version: string, depends: Array<ModNeed>, conflicts: Array<ModNeed>, game: boolean, id: string, name: string, description: string, };

type ModNeed = { id: string, versions: string, };

type Modifier = { field: string, add: number, percent: number, };

/**
 * What a [`ModifierWhy`] comes from.
 */
type ModifierSource = "bonus" | "status" | "aura";

/**
 * A change to a stat in a [`View`].
 */
type ModifierView = { 
/**
 * The stat.
 */
field: string, 
/**
 * The id of the status that it comes from; none for a lasting bonus.
 */
source: string | null, 
/**
 * The points that it adds now.
 */
add: number, 
/**
 * The percent that it adds.
 */
percent: number, };

/**
 * One change to a stat.
 */
type ModifierWhy = { 
/**
 * What sort of thing makes it.
 */
source: ModifierSource, 
/**
 * The id of its status.
 */
status: string | null, 
/**
 * The points that it adds now.
 */
add: number, 
/**
 * The percent that it adds.
 */
percent: number, 
/**
 * Whether a hook works the points out.
 */
is_scripted: boolean, 
/**
 * Where its amount or its hook is written; none for a lasting bonus.
 */
location: FileLine | null, };

type NumberCell = { value: string, 
/**
 * In the order applied.
 */
origins: Array<NumberOrigin>, destination: Destination, 
/**
 * Whether the modder's own file has it in the place of a value that it would otherwise have.
 */
overrides: boolean, };

/**
 * A number that differs between two rulesets.
 */
type NumberChange = { sort: string, id: string, key: string, was: string | null, now: string | null, };

type NumberEdit = { sort: string, id: string, 
/**
 * With a dot before each key within it.
 */
key: string, 
/**
 * As it was typed. If it is empty, the modder's own value is taken out.
 */
value: string, seen: { [key in string]: string }, };

type NumberOrigin = { 
/**
 * A value, or what is added to one, such as `+2`.
 */
value: string, 
/**
 * The id of the definition that it was written for, if it is inherited from that.
 */
like: string | null, file: string, line: number, };

type NumberRow = { id: string, cells: { [key in string]: NumberCell }, 
/**
 * Where a key that it lacks would go.
 */
destination: Destination, };

/**
 * The definitions of one sort.
 */
type NumberSheet = { 
/**
 * The name of the `tw` function that declares them.
 */
sort: string, 
/**
 * Each dotted key under which one of them has a number.
 */
keys: Array<string>, rows: Array<NumberRow>, };

type Numbers = { sheets: Array<NumberSheet>, 
/**
 * The modder's data files.
 */
seen: { [key in string]: string }, };

/**
 * A command that a seat is offered.
 */
type Offer = { 
/**
 * Its text form, by which it is given.
 */
text: string, verb: string, 
/**
 * The piece that does it.
 */
piece: string | null, parts: Array<Part>, };

/**
 * What some mods let a match be.
 */
type Offering = { scenarios: Array<ScenarioEntry>, 
/**
 * The id of the default one.
 */
usual: string, 
/**
 * The id and the name of each that can play a seat.
 */
players: Array<[string, string]>, };

/**
 * One option of a choice or of an argument.
 */
type OptionView = { 
/**
 * Its text form.
 */
word: string, 
/**
 * What its value is.
 */
sort: "piece" | "cell" | "number" | "word" | "flag", 
/**
 * What players read in place of the word.
 */
text: string | null, 
/**
 * The name of its picture.
 */
art: string | null, 
/**
 * A sentence about it.
 */
description: string | null, 
/**
 * Null, a number, text, or a number for each of some fields.
 */
price: JsonValue, 
/**
 * Why it cannot be chosen, which may be empty.
 */
refused: string | null, };

/**
 * A message with gaps. Only the variable `count` can choose between its forms.
 */
type PageMessage = { 
/**
 * In each, text and the names of variables alternate.
 */
forms: Array<Array<string>>, 
/**
 * The form for each count below 200, if there are several. A larger count takes that of 100 plus its last two digits.
 */
by_count: Array<number>, };

/**
 * All of the page's messages in one language.
 */
type PageWords = { language: string, 
/**
 * Those that can be chosen.
 */
languages: Array<string>, messages: { [key in string]: PageMessage }, };

/**
 * A titled box of rows.
 */
type Panel = { 
/**
 * Its heading.
 */
title: string, 
/**
 * Its lines.
 */
rows: Array<Row>, 
/**
 * Where it goes.
 */
place: Placing, 
/**
 * The seat that it is about.
 */
seat: Seat | null, };

/**
 * An argument, or one word of an argument such as `red+blue`.
 */
type Part = { word: string, 
/**
 * The argument's type, as mods name it.
 */
sort: string, 
/**
 * Which argument it belongs to, from 0.
 */
argument: number, };

/**
 * Where a piece can go and what it can do there. Cells go by their text forms.
 */
type PiecePreview = { 
/**
 * The cells on which it can end a move: now if it is to play, else in a fresh turn.
 */
reach: Array<Stop>, 
/**
 * The cells that it could strike after a fresh move.
 */
threat: Array<string>, 
/**
 * Why it cannot use an ability now, by the ability's word.
 */
refusals: { [key in string]: string }, };

/**
 * A piece in a [`View`].
 */
type PieceView = { 
/**
 * Its id.
 */
id: string, 
/**
 * The id of its kind.
 */
kind: string, 
/**
 * What players call it: a name of its own, or else that of its kind.
 */
name: string, 
/**
 * Whether that name is its own.
 */
named: boolean, 
/**
 * The name of a picture of its own.
 */
portrait: string | null, 
/**
 * Whose it is.
 */
owner: Seat | null, 
/**
 * The cells that it holds, the one that it is said to stand on first.
 */
cells: Array<string>, 
/**
 * The way that it looks, such as `east`.
 */
facing: string | null, 
/**
 * The piece that carries it.
 */
carrier: string | null, 
/**
 * Its health; 0 if it has none.
 */
hp: number, 
/**
 * Its health when unhurt.
 */
max_hp: number, 
/**
 * The movement points that it has left.
 */
points: number, 
/**
 * Whether it can still move or act this round.
 */
ready: boolean, 
/**
 * Its abilities, each with the round in which it is ready if it is cooling down.
 */
abilities: Array<[string, number | null]>, 
/**
 * The stats, properties and variables that are not nil.
 */
fields: { [key in string]: JsonValue }, 
/**
 * The statuses, applied or innate.
 */
statuses: Array<StatusView>, 
/**
 * What makes its stats differ from their definitions.
 */
modifiers?: Array<ModifierView>, };

type PieceWhy = { piece: PieceView, stats: Array<StatWhy>, };

/**
 * A pile in a [`View`].
 */
type PileView = { 
/**
 * The id of its definition.
 */
id: string, 
/**
 * What players call it.
 */
name: string, 
/**
 * Whose it is.
 */
seat: Seat | null, 
/**
 * Top first: each piece's id, or none where only its back is seen.
 */
pieces: Array<string | null>, };

/**
 * Where a [`Panel`] goes.
 */
type Placing = "side" | "table";

/**
 * A command, and perhaps a move to make first, in their text forms.
 */
type Plan = { first?: string, 
/**
 * The `choose` commands that come before a `done`.
 */
picks?: Array<string>, command: string, };

type PlayerNews = { 
/**
 * The messages for the page.
 */
pushes: Array<string>, 
/**
 * The pictures and sounds that it has not had yet, each with its media type. Their addresses are their paths.
 */
assets: Array<[string, string]>, 
/**
 * Whether to stop the copy that thinks, before any new errand.
 */
stops_thinking: boolean, errand: string | null, 
/**
 * Whether a task has been deferred.
 */
has_work: boolean, 
/**
 * From the copy that thinks.
 */
verdict: Verdict | null, };

type PlayerOrder = { "op": "open", 
/**
 * The text of `match.json`.
 */
first_match: string, languages: Array<string>, 
/**
 * Whether to show the lobby, and no match.
 */
lobby: boolean, } | { "op": "ask", text: string, } | { "op": "upload" } | { "op": "work" } | { "op": "decided", verdict: Verdict, } | { "op": "decide", errand: string, };

/**
 * A forecast with what bears on it.
 */
type Preview = { 
/**
 * The command that is forecast.
 */
offer: Offer, forecast: Forecast, 
/**
 * The cells that the command covers.
 */
area: Array<string>, 
/**
 * The user and those affected as they stand when it is given, each with the cell under it.
 */
parties: Array<[PieceView, HolderView]>, };

/**
 * An error in a mod.
 */
type Problem = { message: string, help: string | null, place: Excerpt | null, 
/**
 * Whether the mod works in spite of it.
 */
warning: boolean, };

/**
 * What may happen to one piece. Chances are from 0 to 1.
 */
type Prospect = { 
/**
 * The piece's id.
 */
id: string, 
/**
 * What players call it.
 */
title: string, 
/**
 * The chance of each change in its health. They add up to 1.
 */
hp: { [key in number]: number }, 
/**
 * The chance of each total of damage dealt to it. That of a killing blow can be more than it loses.
 */
dealt: { [key in number]: number }, 
/**
 * The chance of damage from each `cause`.
 */
causes: { [key in string]: number }, 
/**
 * For each number among its variables, the chance of each change.
 */
variables: { [key in string]: { [key in number]: number } }, 
/**
 * The chance that it dies.
 */
dies: number, 
/**
 * The chance that it is made by the command.
 */
appears: number, 
/**
 * The chance of its ending on each other cell.
 */
moves: { [key in string]: number }, 
/**
 * The chance of its gaining each status, by name.
 */
gains: { [key in string]: number }, 
/**
 * The chance of its losing each status, by name.
 */
loses: { [key in string]: number }, 
/**
 * The chance of its becoming each other kind, by id.
 */
kinds: { [key in string]: number }, 
/**
 * The chance of its going over to each other seat; 0 stands for no seat.
 */
owners: { [key in number]: number }, };

/**
 * What a page is sent.
 */
type Push = { "type": "words" } & PageWords | { "type": "welcome", playing: boolean, } | { "type": "unopened" } & Refused | { "type": "denied" } | { "type": "heartbeat" } | { "type": "rules" } & Rules | { "type": "state" } & State | { "type": "problems", broken: boolean, problems: Array<Problem>, } | { "type": "trouble", text: string | null, } | { "type": "progress", id: number, done: number, total: number | null, } | { "type": "reply" } & Reply;

type RangeEnd = number | string;

/**
 * A share of some matches, with its 95% interval.
 */
type Rate = { 
/**
 * The share that was seen.
 */
rate: number, 
/**
 * The lower end of the interval.
 */
low: number, 
/**
 * The upper end.
 */
high: number, };

type Refused = { 
/**
 * The reason in the page's language.
 */
error: string, refusal: Message, 
/**
 * Whether it was asked of a state that has passed.
 */
stale: boolean, 
/**
 * What is wrong in the mods, for the host.
 */
problems: Array<Problem> | null, };

/**
 * The match after some of its commands, as a seat saw it.
 */
type ReplayFrame = { view: View, 
/**
 * Those of the last of the commands.
 */
events: GameEvent[], log: GameEvent[], phrases: { [key in string]: string }, };

type Reply = { id: number, } & ({ ok: Success, } | Refused);

/**
 * One line of a [`Panel`].
 */
type Row = string | Array<Item>;

/**
 * What every seat may know before play: the rules, the scenario and the teams. It holds no seed.
 */
type Rulebook = { game: Label, scenario: Label, rounds: number, 
/**
 * Whether the scenario is a scene between battles, which passes on with no result.
 */
interlude: boolean, 
/**
 * The name and the version of each.
 */
mods: Array<[string, string]>, order: "sides" | "initiative" | "seats" | "timeline", zones: boolean, teams: Array<Array<Seat>>, 
/**
 * The names of the scenario's options, by the cells that they name.
 */
landmarks: { [key in string]: string }, victories: Array<Label>, fields: Array<FieldEntry>, kinds: Array<Kind>, terrains: Array<Terrain>, edges: Array<EdgeKind>, statuses: Array<Status>, abilities: Array<Ability>, piles: Array<Label>, 
/**
 * The ids of the piles that each seat has, and keeps from its rivals.
 */
hands: Array<string>, 
/**
 * For the values of fields, and the map's tags.
 */
phrases: { [key in string]: string }, };

type Rules = { 
/**
 * Tells this match from others.
 */
match: number, rulebook: Rulebook, media: Media, tiles: Tiles | null, 
/**
 * The files that have just been edited, for the host.
 */
changed: Array<string>, 
/**
 * The further addresses at which guests' links work, for the host.
 */
other_origins: Array<string>, 
/**
 * Where the files are, for the host.
 */
folders: Array<SourceFolder>, };

type SaveEntry = { 
/**
 * That of its file.
 */
name: string, title: string, 
/**
 * The id and the name of each.
 */
mods: Array<[string, string]>, 
/**
 * In seconds since 1970.
 */
time: number, round: number, 
/**
 * How it ended, if it has.
 */
result: string | null, can_go_on: boolean, automatic: boolean, };

/**
 * The newest saves that fit a search.
 */
type SaveList = { saves: Array<SaveEntry>, 
/**
 * Whether there are older ones.
 */
more: boolean, 
/**
 * Why the files between them cannot be read.
 */
problems: Array<Problem>, };

type ScenarioEntry = { 
/**
 * The fewest and the most.
 */
seats: [number, number], usual: number, id: string, name: string, description: string, };

/**
 * A player's place in a match, counted from 1.
 */
type Seat = number;

type SeatBalance = { score: Rate, 
/**
 * Its score in the game without add-ons, and the change from that. There are none if no add-on is in play, or the
 * game alone lacks the scenario.
 */
base: [Rate, Rate] | null, };

type SeatInfo = { 
/**
 * `human`, `guest` or the name of an agent.
 */
player: string, 
/**
 * What players call that.
 */
name: string, 
/**
 * Whether it is a guest who is not connected.
 */
away: boolean, 
/**
 * A guest's link, for the host.
 */
link: string | null, };

type ServerRequest = { "op": "language", language: string, } | { "op": "lobby" } | { "op": "saves", search: string, count: number, } | { "op": "rename_save", name: string, to: string, } | { "op": "delete_save", name: string, } | { "op": "download_save", name: string, } | { "op": "remove_mod", key: string, } | { "op": "describe", mods: Array<string>, } | { "op": "start", mods: Array<string>, scenario: string | null, seats: Array<string>, seed: number | null, 
/**
 * Whether moves can be taken back past dice and discoveries.
 */
rewind: boolean, } | { "op": "load", name: string, } | { "op": "save" } | { "op": "reload" } | { "op": "invite", seat: Seat, } | { "op": "rematch" } | { "op": "next_chapter" } | { "op": "play_scenario", scenario: string, } | { "op": "make_mod", name: string, mods: Array<string> | null, } | { "op": "add_mod", name: string, } | { "op": "workshop", ask: WorkshopAsk, } | { "op": "why", ask: WhyAsk, } | { "op": "upload", name: string, } | { "op": "shown", state: number, } | { "op": "replay", index: number, } | { "op": "at", state: number, ask: Ask, };

/**
 * What an [`Item`] looks like.
 */
type Shape = "card" | "tile" | "token" | "chip";

/**
 * What there is to play.
 */
type Shelf = { mods: Array<ModEntry>, installed: Array<InstalledMod>, media: Media, 
/**
 * The ids of the mods that are chosen at first: a game, and then any add-ons.
 */
usual: Array<string>, 
/**
 * Those of the mods that cannot be read.
 */
problems: Array<Problem>, 
/**
 * Whether guests can join from other machines.
 */
open: boolean, };

/**
 * Cells go by their text forms, and definitions by their ids.
 */
type Sketch = { 
/**
 * For a graph, its cells.
 */
width: number, height: number, 
/**
 * The terrains.
 */
legend: Array<string>, 
/**
 * Row by row, an index into `legend` for each cell that exists.
 */
terrain: Array<number | null>, 
/**
 * One for each of those.
 */
elevation: Array<number>, edges: Array<SketchEdge>, 
/**
 * The neighbours of a graph.
 */
links: Array<[string, string]>, owners: { [key in string]: number }, starts: { [key in string]: number }, regions: { [key in string]: Array<string> }, pieces: Array<SketchPiece>, };

type SketchEdge = { kind: string, from: string, to: string, one_way: boolean, };

type SketchPiece = { kind: string, seat: number | null, at: string, facing: string | null, 
/**
 * Which of the scenario's pieces it was, and so has its variables and statuses from.
 */
was: number | null, };

/**
 * The folder of a mod, or of the bundled maps or scripts, for links to its files.
 */
type SourceFolder = { 
/**
 * What the names of its files start with.
 */
label: string, path: string, 
/**
 * The id of its mod, if that is the modder's own.
 */
own: string | null, };

/**
 * The rows lie in the order of these fields. One with no frames is not in the picture.
 */
type SpriteSheet = { art: string, 
/**
 * The width and the height of a frame, in pixels.
 */
size: number, idle: number, walk: number, strike: number, 
/**
 * The frame of `strike` on which the blow lands, from 1.
 */
lands: number | null, 
/**
 * How many frames the picture is across and down.
 */
grid: [number, number], };

/**
 * One stat, property or variable of a piece, by source.
 *
 * A stat is `(base + the sum of adds) × (100 + the sum of percents) / 100`, rounded down and within its bounds.
 */
type StatWhy = { 
/**
 * The field's name.
 */
field: string, 
/**
 * What it comes to.
 */
value: JsonValue, 
/**
 * What the piece's definition gives a stat; none for another sort of field.
 */
base: number | null, 
/**
 * Each value or edit that a mod wrote for it, in the order applied. With none, it starts from its default.
 */
writings: Array<Writing>, 
/**
 * Where the field and its default are declared; none if it is built in.
 */
declared: FileLine | null, 
/**
 * What changes it now.
 */
modifiers: Array<ModifierWhy>, };

/**
 * The match as one seat knows it.
 */
type State = { 
/**
 * Each client counts for itself, so that this tells nothing of what happened unseen.
 */
number: number, view: View, 
/**
 * What this seat may order now. Moves are many, and come with the piece that is picked.
 */
offers: Array<Offer>, 
/**
 * How the mods describe the arguments of those, and of some that are refused.
 */
described: Array<ArgumentOption>, outcome: Ending | null, 
/**
 * What is new or, if `afresh`, the log.
 */
events: GameEvent[], afresh: boolean, 
/**
 * How many commands the seat knows of.
 */
length: number, host: boolean, seats: Array<SeatInfo>, 
/**
 * The seat that waits to take this screen.
 */
handover: Seat | null, 
/**
 * Why nothing can be undone.
 */
no_undo: string | null, redo: boolean, 
/**
 * For the mods' strings in the rest.
 */
phrases: { [key in string]: string }, };

type Status = { 
/**
 * 1 if it helps, -1 if it harms, and else 0.
 */
leaning: number, 
/**
 * Those that are plain numbers.
 */
modifiers: Array<Modifier>, id: string, name: string, description: string, };

/**
 * A status in a [`View`].
 */
type StatusView = { 
/**
 * Its id.
 */
id: string, 
/**
 * What players call it.
 */
name: string, 
/**
 * The ticks that it has left, if it runs out.
 */
turns: number | null, };

/**
 * One cell that a piece can reach.
 */
type Stop = { cell: string, 
/**
 * The points that it takes to get there.
 */
cost: number, 
/**
 * The way there, both ends included.
 */
path: Array<string>, 
/**
 * The commands aimed at pieces that it could give from there.
 */
strikes: Array<Offer>, };

type Success = Answer | Shelf | SaveList | Offering | string | Uploaded | boolean | WorkshopAnswer;

type Terrain = { colour: [number, number, number] | null, 
/**
 * None if it is impassable.
 */
cost: number | null, opaque: boolean, fields: { [key in string]: JsonValue }, traits: Array<string>, id: string, name: string, description: string, };

type TestOutcome = { 
/**
 * What a user calls its file.
 */
file: string, 
/**
 * Empty if its file did not load.
 */
name: string, 
/**
 * None if it passed.
 */
problems: Array<Problem>, 
/**
 * The last commands and events of one that failed.
 */
log: Array<string>, };

type Tile = { image: number, source: [number, number, number, number], };

type TileImage = { address: string, transparent: [number, number, number] | null, };

type TileLayer = { opacity: number, 
/**
 * Each is a tile's id and a transform.
 */
sprites: Array<[number, [number, number, number, number, number, number]]>, };

type Tiles = { images: Array<TileImage>, tiles: { [key in number]: Tile }, layers: Array<TileLayer>, 
/**
 * Those of the cells 0,0, 2,0 and 0,2.
 */
centres: [[number, number], [number, number], [number, number]], 
/**
 * An isometric cell's width over its height.
 */
diamond: number | null, 
/**
 * Whether it covers the board, and is not only objects on it.
 */
has_ground: boolean, 
/**
 * The terrain that the art was drawn for, cell by cell.
 */
terrain: Array<number>, };

type Uploaded = { "save": string } | { "mods": string };

/**
 * A local, an argument or an entry of a table.
 */
type Variable = { 
/**
 * Its name, or its key. That of an argument is its position, and an answer has none.
 */
name: string, 
/**
 * Its value in one line, such as `12`, `"fire"`, `Archer a1`, `cell 3,4` or `{ amount = 5 }`.
 */
text: string, 
/**
 * The id of the piece that it is.
 */
piece: string | null, 
/**
 * The cell that it is.
 */
cell: string | null, 
/**
 * What a table holds: its array first, and then the rest by name. A large or deep one is cut short.
 */
entries: Array<Variable>, };

/**
 * What has come of an errand.
 */
type Verdict = { "command": string } | "failed" | { "crashed": string };

/**
 * A match as one seat, or a referee, sees it. Pieces and cells go by their text forms.
 */
type View = { 
/**
 * Whose view it is; none for a referee's.
 */
seat: Seat | null, 
/**
 * The round.
 */
round: number, 
/**
 * What the match is doing.
 */
phase: string, 
/**
 * The seat that gives the next command. Of several that choose together it is this one, if it has yet to.
 */
deciding: Seat | null, 
/**
 * The piece whose turn it is.
 */
active: string | null, 
/**
 * The pieces that are still to have a turn this round or, on a timeline, that have the next few.
 */
queue: Array<string>, 
/**
 * What this seat is being asked.
 */
prompt: string | null, 
/**
 * The options of that, if a hook asks it.
 */
choice: ChoiceView | null, 
/**
 * The seats that may give a command. There are several only where they choose together.
 */
awaited: Array<Seat>, 
/**
 * Who won, once the match is over.
 */
winners: Array<Seat> | null, 
/**
 * The board. A server leaves out one that its client has already.
 */
board: BoardView | null, 
/**
 * The cells that the seat sees; none where there is no fog.
 */
in_sight: Array<string> | null, 
/**
 * The pieces that it sees, in id order.
 */
pieces: Array<PieceView>, 
/**
 * Every pile.
 */
piles: Array<PileView>, 
/**
 * The fields and statuses of each seat, of the match, and of the cells that have any.
 */
holders: { [key in string]: HolderView }, 
/**
 * What the game shows beside the board.
 */
panels: Array<Panel>, 
/**
 * What it shows on the board.
 */
marks: Array<Mark>, 
/**
 * The cells that have an owner.
 */
owners: { [key in string]: Seat }, };

/**
 * Any page may ask these.
 */
type WhyAsk = { "line": number } | { "decision": number } | { "piece": string };

type WorkshopAnswer = null | MadeMod | Numbers | MapSheet | Evaluated | Array<Problem> | Array<TestOutcome> | Array<[Seat, string]> | KeptTest | LastEdit | Balance | LineWhy | Decision | PieceWhy;

/**
 * Only the host may ask these.
 */
type WorkshopAsk = "look" | "numbers" | { "set_number": NumberEdit } | { "map": string | null } | { "save_map": MapEdit } | { "evaluate": string } | "problems" | "tests" | "recent" | { "keep_test": { name: string, commands: Array<[Seat, string]>, } } | "last_edit" | { "rewind": { after: number, command: string, } } | { "balance": number } | { "cancel": Lane };

/**
 * A value, or an edit such as `{ add = 2 }`, that a mod wrote for a key of a definition.
 */
type Writing = { 
/**
 * As Lua would write it, cut short if it is long.
 */
text: string, 
/**
 * The id of the definition that it was written for, if that is another, which this one is `like`.
 */
inherited_from: string | null, 
/**
 * Where it is written.
 */
location: FileLine, };
