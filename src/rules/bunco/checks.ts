import { refuseGameOver, refuseStranger, requireListedOnce } from "../checks.ts";
import { mention, refuse, refuseInput, refuseMove, requireWholeNumber } from "../refusal.ts";
import type { BuncoState, Table } from "./state.ts";

/** The most that any count, and any player's or round's number, can be. */
export const MOST = 999;
const MOST_POINTS = 99_999;

/** The round being played, provided that a move naming `named` belongs in it. */
export function requireRound(state: BuncoState, named?: number): number {
  const round = state.roundsPlayed + (state.over ? 0 : 1);
  if (named !== undefined) {
    requireWholeNumber("The round", named, 1, MOST);
    if (named < round) {
      refuse("STALE_VERSION", `Round ${named} is over. Correct it instead.`);
    }
    if (named > round && !state.over) {
      refuse("ROUND_NOT_STARTED", `Round ${named} has not begun. Wait for round ${round} to end.`);
    }
  }
  if (state.over) refuseGameOver();
  return round;
}

export function requireTable({ tables }: BuncoState, number?: number): Table {
  if (number === undefined && tables.length > 1) {
    refuseInput(`Name the table, from 1 to ${tables.length}.`);
  }
  requireWholeNumber("The table", number ?? 1, 1, tables.length);
  return tables[(number ?? 1) - 1] as Table;
}

export function requireOpenTable(state: BuncoState, number?: number): Table {
  const table = requireTable(state, number);
  if (table.outcome) {
    refuseMove(`Table ${number} is closed. Wait for the next round, or undo.`);
  }
  return table;
}

export function requirePlayer(state: BuncoState, player: number): void {
  requireWholeNumber("A player's number", player, 0, MOST);
  if (!state.tallies[player]) refuseStranger(player);
}

interface Entry {
  player: number;
  wins?: number;
  losses?: number;
  buncos?: number;
  minis?: number;
  points?: number;
  holdsFuzzyDie?: boolean;
}

/** Checks a move's list: players of this game, once each, with sane figures and one fuzzy die. */
export function requireEntries(state: BuncoState, entries: readonly Entry[]): void {
  if (entries.length === 0) refuseInput("Name at least one player.");
  requireListedOnce(entries);
  for (const entry of entries) {
    const name = mention(entry.player);
    requirePlayer(state, entry.player);

    for (const figure of ["wins", "losses", "buncos", "minis", "points"] as const) {
      const most = figure === "points" ? MOST_POINTS : MOST;
      requireWholeNumber(`The ${figure} of ${name}`, entry[figure] ?? 0, 0, most);
    }
  }
  const holders = namedHolders(entries);
  if (holders.length > 1) {
    refuseInput(`Only one of ${holders.map(mention).join(", ")} holds the fuzzy die.`);
  }
}

export function namedHolders(entries: readonly Entry[]): number[] {
  return entries.filter((entry) => entry.holdsFuzzyDie).map((entry) => entry.player);
}
