import type { Dice } from "./dice.ts";

/**
 * What a kind of game must provide. An engine is pure: it never changes its arguments, and its
 * states are plain JSON that does not grow with the number of moves.
 *
 * Players are numbered from 0 in the order they entered the game. In a move, such a number always
 * stands in a field called `player`, which lets callers exchange it for an id.
 */
export interface Engine<Setup, State, Move, Line> {
  start(setup: Setup): State;
  /** Throws a `Refusal` if the rules do not allow the move. */
  play(state: State, move: Move, circumstances: Circumstances<Setup, Line>): Step<State, Line>;
  isOver(state: State): boolean;
  /** Each player's result in a game that is over. */
  results(state: State, setup: Setup): Result[];
  /** For a game that can have several tables: how many it has. */
  tableCount?(state: State): number;
  /** The tables whose seats, points or roller differ between two states; all of them in a new round. */
  changedTables?(before: State, after: State): readonly number[];
}

export interface Circumstances<Setup, Line> {
  setup: Setup;
  /** When the move was made, in milliseconds since 1970. */
  madeAt: number;
  /** The score sheet so far, oldest line first. Only a correction may ask for it. */
  sheet(): readonly Line[];
}

export interface Step<State, Line> {
  state: State;
  verdict: Verdict;
  /** The rounds or turns that the move completed or mended; each replaces the line of its number. */
  lines: readonly Line[];
}

export function stepTo<State, Line>(
  state: State,
  verdict: Verdict = {},
  lines: readonly Line[] = [],
): Step<State, Line> {
  return { state, verdict, lines };
}

/** How the engine read a move. The log keeps this beside the move as it was sent. */
export interface Verdict {
  /** Who rolled, kept or banked. */
  player?: number;
  /** Where the move was made, for a move that belongs to one table. */
  table?: number;
  round?: number;
  /** What the roll, keep or turn scored. */
  points?: number;
  /** The player's total after banking. */
  total?: number;
  /** The number of the move that an undo took back. */
  undid?: number;
}

/** The figures that standings add up. One that is left out is unknown, which is not zero. */
export interface Figures {
  /** Marks on the sheet, without the fuzzy die's W. */
  roundsWon?: number;
  roundsLost?: number;
  buncos?: number;
  minis?: number;
  fuzzyDice?: number;
  points?: number;
  turns?: number;
  /** Points banked in those `turns`. */
  turnPoints?: number;
  bestTurn?: number;
  farkles?: number;
  /** How often the player worked out a score herself, and how often she was right. */
  claims?: number;
  rightClaims?: number;
  /** Rolls entered as dice, the Buncos or farkles among them, and how many were due, times `OUTCOMES`. */
  rolls?: number;
  hits?: number;
  hitsDue?: number;
}

export interface Result extends Figures {
  player: number;
  rank: number;
  won: boolean;
}

export interface Roll {
  kind: "ROLL";
  dice: Dice;
  /** Refuses the roll if someone else is up. */
  player?: number;
  /** Bunco only. */
  table?: number;
  round?: number;
  /** Farkle only. */
  keep?: Dice;
  claimedPoints?: number;
}

/** A latecomer, whose number may be any that is not in play, or a leaver coming back. */
export interface Join {
  kind: "JOIN";
  player: number;
  table?: number;
  seat?: number;
}

export interface Leave {
  kind: "LEAVE";
  player: number;
}

/** Finishes the game on its completed rounds or turns. */
export interface EndEarly {
  kind: "END_EARLY";
}

export type CommonMove = Roll | Join | Leave | EndEarly;
