import { type BuncoTypes, bunco } from "./bunco/engine.ts";
import { requireOneOf } from "./checks.ts";
import type { Engine, Placing } from "./engine.ts";
import { type FarkleTypes, farkle } from "./farkle/engine.ts";

/** The one list of games. */
interface Kinds {
  BUNCO: BuncoTypes;
  FARKLE: FarkleTypes;
}

export const engines: { [K in Kind]: Engine<Kinds[K]> } = { BUNCO: bunco, FARKLE: farkle };

export type Kind = keyof Kinds;
export type Rules<K extends Kind = Kind> = Kinds[K]["setup"]["rules"];
export type State<K extends Kind = Kind> = Kinds[K]["state"];
export type Line<K extends Kind = Kind> = Kinds[K]["line"];
export type Board<K extends Kind = Kind> = Kinds[K]["board"];
/** The moves that a game's engine plays. */
export type MoveOf<K extends Kind> = Kinds[K]["move"];
export type EngineMove = MoveOf<Kind>;
/** The tables of every game's moves, as one. */
export type EngineMoves = AllOf<Kinds[Kind]["moves"]>;
/** The figures of one game or, without a kind, of every game. */
export type Figures<K extends Kind = Kind> = AllOf<Kinds[K]["figures"]>;

export interface Result extends Placing, Figures {}

/** Turns `A | B` into `A & B`. */
type AllOf<Union> = (Union extends unknown ? (member: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

/** When a game was played. */
export interface PlayDate {
  /** An ISO 8601 instant. */
  playedAt: string;
  /** The day, such as 2027-03-05, if only that is known. The game keeps it in every time zone. */
  playedOn?: string;
}

export type Setup<K extends Kind = Kind> = Kinds[K]["setup"] &
  PlayDate & { kind: K; revision: number };

export type KindOfGame<K extends Kind> = Engine<Kinds[K]>;

/**
 * The format of setups and snapshots. A library refuses a game from a later revision, so raise this
 * with each change that it would misread, such as a new setting.
 */
export const RULES_REVISION = 2;

export function engineFor<K extends Kind>({ kind }: { kind: K }): KindOfGame<K> {
  requireOneOf("kind", kind, Object.keys(engines), { field: "kind" });
  return engines[kind];
}
