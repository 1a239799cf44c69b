import type { BuncoState, Tally } from "./state.ts";
import type { BuncoMark } from "./types.ts";

export const EMPTY_TALLY: Tally = [0, 0, 0, 0, 0, 0, 0, 0];

type Tallies = Record<number, Tally>;

/** Adds a mark to her tally, in place, or takes it off again if `sign` is -1. */
export function count(tallies: Tallies, mark: BuncoMark, sign: 1 | -1, rolls = 0): void {
  const [wins, losses, buncos, minis, points, roundsWithoutPoints, rollsBefore, hits] =
    tallies[mark.player] ?? EMPTY_TALLY;
  tallies[mark.player] = [
    wins + (mark.result === "W" ? sign : 0),
    (losses ?? 0) + (mark.result === "L" ? sign : 0),
    (buncos ?? 0) + sign * mark.buncos,
    (minis ?? 0) + sign * mark.minis,
    (points ?? 0) + sign * (mark.points ?? 0),
    roundsWithoutPoints + (mark.points === null ? sign : 0),
    rollsBefore + rolls,
    hits + (rolls > 0 ? mark.buncos : 0),
  ];
}

export function playersIn(state: BuncoState): number[] {
  return Object.keys(state.tallies).map(Number);
}
