import type { Step } from "../engine.ts";
import type { BuncoRound, BuncoTable } from "./types.ts";

/** Who sits where, from seat 1. Null is a ghost. */
export type Seats = readonly (number | null)[];

/** Something that happened at a table, with what is known of who did it and when. */
export interface Sighting {
  /** Several if totals hide which of them it was. */
  players: readonly number[];
  at: number;
  /** `BEFORE` is for totals, which show only that it happened before they were entered. */
  how: "ROLLED" | "NAMED" | "BEFORE";
}

/** One table's share of the round being played. Seats and sides are counted from 0. */
export interface Table {
  seats: Seats;
  status: BuncoTable["status"];
  /** The seat that has the dice. */
  turn: number;
  /** By side. Null where totals left them out. */
  points: readonly (number | null)[];
  /** By seat. A roll made for a ghost counts at her partner's seat. */
  rolls: readonly number[];
  buncos: readonly number[];
  minis: readonly number[];
  /** Set on closing, so that people can come and go without changing the marks. */
  outcome: { winner: number; seats: Seats } | null;
  fuzzyDie: Sighting | null;
  firstBunco: Sighting | null;
  lastBunco: Sighting | null;
}

/** A player's completed rounds, summed. A tuple, because the state is stored on every roll. */
export type Tally = readonly [
  wins: number,
  losses: number | null,
  buncos: number | null,
  minis: number | null,
  points: number | null,
  roundsWithoutPoints: number,
  rolls: number,
  hits: number,
];

/** The round of the game's first or last Bunco, and who could have rolled it. */
export interface Milestone {
  round: number;
  players: readonly number[];
}

export interface BuncoState {
  roundsPlayed: number;
  over: boolean;
  fromCards: boolean;
  /** Once the game is over, the tables as they were left. */
  tables: readonly Table[];
  /** By player, for everyone who has had a seat. */
  tallies: Readonly<Record<number, Tally>>;
  /** Who could be holding the fuzzy die, leaving aside what the tables saw in this round. */
  holders: readonly number[];
  /** When a correction named the holder in this round; 0 if none did. */
  holderNamedAt: number;
  firstBunco: Milestone | null;
  lastBunco: Milestone | null;
}

export type BuncoStep = Step<BuncoState, BuncoRound>;

// Every roll makes these two copies. Naming the fields is several times faster than spreading.

export function copyOf(table: Table): Table {
  return {
    seats: table.seats,
    status: table.status,
    turn: table.turn,
    points: table.points,
    rolls: table.rolls,
    buncos: table.buncos,
    minis: table.minis,
    outcome: table.outcome,
    fuzzyDie: table.fuzzyDie,
    firstBunco: table.firstBunco,
    lastBunco: table.lastBunco,
  };
}

export function withTables(state: BuncoState, tables: readonly Table[]): BuncoState {
  return {
    roundsPlayed: state.roundsPlayed,
    over: state.over,
    fromCards: state.fromCards,
    tables,
    tallies: state.tallies,
    holders: state.holders,
    holderNamedAt: state.holderNamedAt,
    firstBunco: state.firstBunco,
    lastBunco: state.lastBunco,
  };
}
