import { mention, refuse, requireWholeNumber } from "../refusal.ts";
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
      refuse("STALE_VERSION", `Round ${named} is over. Use a correction to change it.`);
    }
    if (named > round && !state.over) {
      refuse("ROUND_NOT_STARTED", `Round ${named} has not started. Retry once ${round} is over.`);
    }
  }
  if (state.over) refuse("GAME_OVER", "The game is over. Undo or correct it, or start another.");
  return round;
}

export function requireTable({ tables }: BuncoState, number?: number): Table {
  if (number === undefined && tables.length > 1) {
    refuse("BAD_USER_INPUT", `Say which table, from 1 to ${tables.length}.`);
  }
  requireWholeNumber("The table", number ?? 1, 1, tables.length);
  return tables[(number ?? 1) - 1] as Table;
}

export function requireOpenTable(state: BuncoState, number?: number): Table {
  const table = requireTable(state, number);
  if (table.outcome) {
    refuse("ILLEGAL_MOVE", `Table ${number} is closed. Wait for the next round, or undo.`);
  }
  return table;
}

export function requirePlayer(state: BuncoState, player: number): void {
  requireWholeNumber("A player's number", player, 0, MOST);
  if (!state.tallies[player]) refuse("BAD_USER_INPUT", `${mention(player)} is not in this game.`);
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
  if (entries.length === 0) refuse("BAD_USER_INPUT", "Name at least one player.");
  const seen = new Set<number>();
  for (const entry of entries) {
    const name = mention(entry.player);
    requirePlayer(state, entry.player);
    if (seen.has(entry.player)) refuse("BAD_USER_INPUT", `${name} is listed twice.`);
    seen.add(entry.player);
    for (const figure of ["wins", "losses", "buncos", "minis", "points"] as const) {
      const most = figure === "points" ? MOST_POINTS : MOST;
      requireWholeNumber(`The ${figure} of ${name}`, entry[figure] ?? 0, 0, most);
    }
  }
  const holders = namedHolders(entries);
  if (holders.length > 1) {
    refuse("BAD_USER_INPUT", `Only one of ${holders.map(mention).join(", ")} holds the fuzzy die.`);
  }
}

export function namedHolders(entries: readonly Entry[]): number[] {
  return entries.filter((entry) => entry.holdsFuzzyDie).map((entry) => entry.player);
}
