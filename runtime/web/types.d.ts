// What the server sends. Pieces, cells and commands go by their text forms.

type Point = { x: number; y: number };
type Fields = Record<string, unknown>;
type Child = Node | string | number | false | null | undefined | Child[];

type Label = { id: string; name: string; description: string };
type Modifier = { field: string; add: number; percent: number; source?: string | null };
type Kind = Label & {
  category: string;
  glyph: string | null;
  fields: Fields;
  abilities: string[];
  traits: string[];
  solid: boolean;
};
type Terrain = Label & {
  colour: number[] | null;
  cost: number | null;
  opaque: boolean;
  fields: Fields;
  traits: string[];
};
type Status = Label & { leaning: number; modifiers: Modifier[] };
type Ability = Label & {
  word: string;
  by_piece: boolean;
  cooldown: number;
  sorts: string[];
  range: (number | string)[] | null;
};
type Field = { name: string; scope: string; default: unknown; required: boolean; variable: boolean };
type Rulebook = {
  game: Label;
  scenario: Label & { rounds: number };
  mods: { id: string; version: string }[];
  order: "sides" | "initiative" | "seats";
  zones: boolean;
  teams: number[][];
  /** The names of the scenario's options, by the cells that they name. */
  landmarks: Record<string, string>;
  victories: Label[];
  fields: Field[];
  kinds: Kind[];
  terrains: Terrain[];
  statuses: Status[];
  abilities: Ability[];
};

type Variant = { key: string; value: Placeable[]; default: boolean };
type Placeable = string | { variable: string } | { message: string } | { select: Placeable; variants: Variant[] };
type Messages = Record<string, Placeable[]>;
type Cue = { projectile: string | null; frames: string[]; sound: string | null; aims: "column" | "row" | null };
type Media = {
  art: Record<string, string>;
  locales: Record<string, Record<string, Messages>>;
  cues: Record<string, Cue>;
};

type Holder = {
  fields: Fields;
  statuses: { id: string; name: string; turns: number | null }[];
  modifiers?: Modifier[];
};
type Piece = Holder & {
  id: string;
  kind: string;
  owner: number | null;
  cells: string[];
  carrier: string | null;
  hp: number;
  max_hp: number;
  points: number;
  ready: boolean;
  abilities: [string, number | null][];
};
type Item = {
  shape: "card" | "tile" | "token" | "chip";
  piece?: string | null;
  back?: boolean;
  art?: string | null;
  icon?: string | null;
  text?: string | null;
  count?: number | null;
  badge?: number | null;
  colour?: string | null;
  chips?: Item[];
  word?: unknown;
  verbs?: string[];
};
type Panel = { title: string; rows: (string | Item[])[]; place: "side" | "table"; seat: number | null };
type BoardView = {
  topology: string;
  width: number;
  height: number;
  legend: string[];
  terrain: (number | null)[];
  /** Of a graph only. */
  cells: { id: string; tags: Fields | null; links: string[] }[];
};
type View = {
  seat: number | null;
  round: number;
  deciding: number | null;
  active: string | null;
  queue: string[];
  prompt: string | null;
  winners: number[] | null;
  /** Null while it is as it was last sent. */
  board: BoardView | null;
  in_sight: string[] | null;
  pieces: Piece[];
  piles: { id: string; name: string; seat: number | null; pieces: (string | null)[] }[];
  holders: Record<string, Holder>;
  panels: Panel[];
};
type GameEvent = Fields & {
  type: string;
  text: string;
  piece?: string;
  by?: string;
  seat?: number;
  ability?: string;
  status?: string;
  amount?: number;
  hp?: number;
  args?: unknown[];
};

type SeatInfo = { player: string; away?: boolean; link?: string | null };
type State = {
  type: "state";
  number: number;
  view: View;
  /** What this seat may order now, moves aside. */
  commands: string[];
  outcome: { reason: string | null; next: boolean } | null;
  /** What is new or, if `afresh`, the log. */
  events: GameEvent[];
  afresh: boolean;
  /** How many commands have been played. */
  length: number;
  host: boolean;
  seats: SeatInfo[];
  handover: number | null;
  no_undo: string | null;
  redo: boolean;
};
/** A map's own tile art. `centres` are those of the cells 0,0, 2,0 and 0,2, and a sprite is a tile's id and a transform. */
type Tiles = {
  images: { address: string; transparent: number[] | null }[];
  /** An isometric cell's width over its height. */
  diamond: number | null;
  has_ground: boolean;
  tiles: Record<number, { image: number; source: [number, number, number, number] }>;
  layers: { opacity: number; sprites: [number, [number, number, number, number, number, number]][] }[];
  centres: number[][];
  terrain: number[];
};
type Rules = {
  type: "rules";
  match: number;
  tiles: Tiles | null;
  rulebook: Rulebook;
  media: Media;
  changed: string[] | null;
};
type Problem = {
  message: string;
  help: string | null;
  place: { file: string; line: number; first: number; source: string[] } | null;
};
type Push =
  | State
  | Rules
  | { type: "problems"; broken: boolean; problems: Problem[] }
  | { type: "welcome"; playing: boolean }
  | { type: "denied" };

/** A command, and perhaps a move to make first. */
type Plan = { first?: string; command: string };
type Stop = { cell: string; cost: number; path: string[]; strikes: string[] };
type Outlook = { reach: Stop[]; threat: string[]; bars: Record<string, string> };
type Chances = Record<string, number>;
type Prospect = {
  id: string;
  title: string;
  hp: Chances;
  dies: number;
  appears: number;
  moves: Chances;
  gains: Chances;
  loses: Chances;
  kinds: Chances;
  owners: Chances;
};
type Preview = {
  forecast: { sampled: boolean; stand_ins: string[]; runs: number; interrupted: number; pieces: Prospect[] };
  area: string[];
  parties: [Piece, Holder][];
};

type Need = { id: string; versions: string };
type ModEntry = Label & { version: string; depends: Need[]; conflicts: Need[]; game: boolean };
type SaveEntry = { name: string; title: string; mods: string[]; time: number; over: boolean };
type Shelf = { mods: ModEntry[]; media: Media; usual: string; saves: SaveEntry[]; problems: Problem[]; open: boolean };
type Offering = {
  scenarios: (Label & { seats: number[]; usual: number })[];
  usual: string;
  agents: { id: string; name: string }[];
};
