// What the server sends (see src/serve), and what a game's module must offer.

export interface GameOption {
  key: string;
  value: string | number;
  /** What it sets, and then in brackets the values that it may take. */
  help: string;
}

export interface Listing {
  name: string;
  summary: string;
}

/** A game with its options chosen, and who can play it. */
export interface Offer {
  summary: string;
  seats: number;
  usual_seat: number;
  rules: string;
  options: GameOption[];
  agents: Listing[];
  /** The runs that hold a model of this game. */
  models: string[];
}

export type Occupant = "person" | { agent: string } | { model: string } | { champion: string };

export interface Order {
  game: string;
  seats: { name: string; occupant: Occupant }[];
  host_seat: number;
}

export interface Table {
  game: string;
  options: Record<string, string>;
  rules: string;
  /** Whether payoffs are a score that players care about, as chips are. */
  is_for_points: boolean;
  /** `agent` is null for a person. */
  players: { name: string; agent: string | null; summary: string | null }[];
  /** Null for a spectator. */
  seat: number | null;
}

export interface Result {
  outcome: "win" | "draw" | "loss";
  place: number;
  payoff: number;
}

/** The table at one moment, as one seat sees it. */
export interface Frame<View = unknown, Scene = unknown> {
  number: number;
  /** What has happened since the frame before. */
  lines: string[];
  view: View;
  scene: Scene;
  /** The table as plain text. */
  text: string;
  /** Empty unless it is this seat's turn. */
  legal: string[];
  /** Every seat's view, in a replay or once the game is over. Otherwise empty. */
  views: View[];
  results: Result[] | null;
}

export interface Sitting {
  table: Table;
  frame: Frame;
  /** Every line before `frame`. */
  earlier: string[];
}

/** Who is at the table now, and what it waits for. The lists hold seats. */
export interface Status {
  awaited: number[];
  away: number[];
  handed_over: number[];
  /** The seconds for a move. */
  clock: number | null;
  was_late: boolean;
  notices: string[];
  is_over: boolean;
  rematch: string | null;
}

export interface News {
  frames: Frame[];
  /** Null while there may be more frames before it. */
  status: Status | null;
  seen: string;
  seconds_left: number | null;
}

export interface ListedTable {
  id: string;
  game: string;
  names: string[];
  seat: number;
  key: string | null;
  is_hosts: boolean;
  is_over: boolean;
  fault: string | null;
}

export interface Step {
  lines: string[];
  /** Null for the deal. */
  seat: number | null;
  action: string | null;
  thought: string | null;
}

export interface Story {
  table: Table;
  steps: Step[];
}

/** Only a move, in a game whose moves the coach cannot value. */
export type Hint = Analysis | { recommended: string };

export interface Analysis {
  recommended: string;
  reason: string;
  unit: string;
  moves: {
    action: string;
    words: string;
    probability: number;
    value: number;
    value_error: number;
    win_chance?: number;
  }[];
  belief: Record<string, number>;
}

export interface Review {
  verdicts: Verdict[];
  /** Null unless the coach looks to the end of the game. */
  luck: { result: number; sentence: string } | null;
}

export interface Verdict {
  step: number;
  played: string;
  best: string;
  /** What the position was worth with the best move. */
  worth: number;
  loss: number;
  /** The loss in words, with its unit. */
  cost: string;
  /** The kind of mistake, or null for a sound move. */
  mistake: string | null;
}

export interface Run {
  name: string;
  kind: string;
  game: string;
  /** When it last wrote anything, in milliseconds since 1970. */
  changed: number;
  is_live: boolean;
  /** When a live one should end. */
  ends: number | null;
  is_finished: boolean;
  /** The game that its model plays. */
  model_of: string | null;
  has_games: boolean;
}

export interface LoggedGames {
  has_more: boolean;
  games: { number: number; seats: { label: string; outcome: Result["outcome"] }[] }[];
}

/** All that a game's module needs to draw a frame. */
export interface Drawing<View = unknown, Scene = unknown> extends Frame<View, Scene> {
  table: Table;
  /** Every line that the viewer has been told so far. Empty in a replay. */
  log: string[];
  /** Whether to show how the last round ended, and not yet the next one. */
  isInterlude: boolean;
  /** A half-made move, such as a tile that has been picked up. */
  choice: string | null;
  choose(choice: string | null): void;
  play(action: string): void;
}

export interface Picture {
  board: Node;
  /** What is going on, or what to do now. */
  status?: string;
  controls?: Node | false;
  /** Why a finished game ended as it did. By default, the last lines that were told. */
  reason?: string;
}

/** The default export of the script that a game gives to `Kit::page`. Only `draw` is needed. */
export interface GamePage<View = unknown, Scene = unknown> {
  title: string;
  /** The agents behind the levels below the champion. */
  levels: Record<string, string>;
  /** What a hint's belief is about. */
  beliefTitle?: string;
  emblem(): Node;
  draw(drawing: Drawing<View, Scene>): Picture;
  hasInterlude?(frame: Frame<View, Scene>): boolean;
  /** A move in words, where its name is not clear enough. */
  describe?(action: string, table: Table): string;
  drawThought?(text: string, table: Table): Node | null;
}
