// The client's own types. What the server sends and takes is in protocol.d.ts.

type Point = { x: number; y: number };
type Fields = Record<string, unknown>;
type Child = Node | string | number | false | null | undefined | Child[];

/** The pushes that a match's screen takes in turn. */
type MatchPush = Extract<Push, { type: "state" | "rules" }>;

/** How far the server has come with a request. */
type Progress = Extract<Push, { type: "progress" }>;

/** The fields that scripts get for an event, and its line of the log in the page's language. */
type GameEvent = Fields & {
  type: string;
  text: string;
  /** Its position in the log of the page's seat. */
  log_index: number;
  piece?: string;
  by?: string;
  seat?: number;
  ability?: string;
  status?: string;
  amount?: number;
  hp?: number;
};

/** A way to the server. `send` says whether the message could be sent. */
type Channel = { send(data: string | Blob): boolean };

/** Whom a channel tells what happens. */
type Listener = {
  /** Those that the player prefers, the best first. */
  languages(): string[];
  receive(message: Push): void;
  /** No reply will come to what has been sent. */
  lose(): void;
  report(status: LinkStatus): void;
};

/** A socket is online or offline. The others are an exported site's, with the browser's own words for the cause. */
type LinkStatus =
  | { is: "online" | "offline" }
  | { is: "unsaved"; detail: string }
  | { is: "taken" | "crashed"; detail: string; restart(): void };
