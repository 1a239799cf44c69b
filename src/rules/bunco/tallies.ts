import type { BuncoState, Progress, Tally } from "./state.ts";
import type { BuncoMark } from "./types.ts";

/** Old snapshots list the values in this order, so a new field goes last. */
export const EMPTY_TALLY: Tally = {
  wins: 0,
  losses: 0,
  buncos: 0,
  minis: 0,
  points: 0,
  roundsWithoutPoints: 0,
  rolls: 0,
  hits: 0,
};

/** Adds a mark to its player's tally, in place, or takes it off again if `sign` is -1. */
export function addMark(
  tallies: Record<number, Tally>,
  mark: BuncoMark,
  sign: 1 | -1,
  rolls = 0,
): void {
  const tally = tallies[mark.player] ?? EMPTY_TALLY;
  tallies[mark.player] = {
    wins: tally.wins + (mark.result === "W" ? sign : 0),
    losses: (tally.losses ?? 0) + (mark.result === "L" ? sign : 0),
    buncos: (tally.buncos ?? 0) + sign * mark.buncos,
    minis: (tally.minis ?? 0) + sign * mark.minis,
    ...(typeof mark.wipeOuts === "number" && {
      wipeOuts: (tally.wipeOuts ?? 0) + sign * mark.wipeOuts,
    }),
    points: (tally.points ?? 0) + sign * (mark.points ?? 0),
    roundsWithoutPoints: tally.roundsWithoutPoints + (mark.points === null ? sign : 0),
    rolls: tally.rolls + rolls,
    hits: tally.hits + (rolls > 0 ? mark.buncos : 0),
  };
}

export function playersIn(state: BuncoState): number[] {
  return Object.keys(state.tallies).map(Number);
}

export function tallyOf(player: number, { tallies }: Progress): Tally {
  return tallies[player] ?? EMPTY_TALLY;
}
