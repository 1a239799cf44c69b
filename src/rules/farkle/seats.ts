import { refuseStranger } from "../checks.ts";
import { replaced } from "../lists.ts";
import { rankOf } from "../ranks.ts";
import { mention, refuseMove } from "../refusal.ts";
import type { FarkleRules } from "./types.ts";

/** One player's column on the sheet, added up. */
export interface Seat {
  player: number;
  hasLeft: boolean;
  total: number;
  /** The number of the turn that last changed the total. */
  reachedAt: number;
  farklesInARow: number;
  turns: number;
  turnPoints: number;
  bestTurn: number;
  farkles: number;
  claims: number;
  rightClaims: number;
  rolls: number;
  hits: number;
  hitsDue: number;
}

/** A seat without its field names, which would be most of a state that is stored on every roll. */
export type PackedSeat = readonly [player: number, hasLeft: boolean, ...figures: number[]];

export function pack(seat: Seat): PackedSeat {
  return [
    seat.player,
    seat.hasLeft,
    seat.total,
    seat.reachedAt,
    seat.farklesInARow,
    seat.turns,
    seat.turnPoints,
    seat.bestTurn,
    seat.farkles,
    seat.claims,
    seat.rightClaims,
    seat.rolls,
    seat.hits,
    seat.hitsDue,
  ];
}

export function unpack(seat: PackedSeat): Seat {
  return {
    player: seat[0],
    hasLeft: seat[1],
    total: seat[2] ?? 0,
    reachedAt: seat[3] ?? 0,
    farklesInARow: seat[4] ?? 0,
    turns: seat[5] ?? 0,
    turnPoints: seat[6] ?? 0,
    bestTurn: seat[7] ?? 0,
    farkles: seat[8] ?? 0,
    claims: seat[9] ?? 0,
    rightClaims: seat[10] ?? 0,
    rolls: seat[11] ?? 0,
    hits: seat[12] ?? 0,
    hitsDue: seat[13] ?? 0,
  };
}

export type Seats = readonly PackedSeat[];

export function emptySeat(player: number): PackedSeat {
  return [player, false];
}

export function placeOf(seats: Seats, player: number): number {
  return seats.findIndex((seat) => seat[0] === player);
}

export function seatOf(seats: Seats, player: number): Seat {
  return unpack(seats[placeOf(seats, player)] ?? refuseStranger(player));
}

export function withSeat(seats: Seats, seat: Seat): Seats {
  return replaced(seats, placeOf(seats, seat.player), pack(seat));
}

export function atTheTable(seats: Seats): number[] {
  return seats.filter(([, hasLeft]) => !hasLeft).map(([player]) => player);
}

export function requireAtTheTable(seats: Seats, player: number): void {
  if (seatOf(seats, player).hasLeft) {
    refuseMove(`${mention(player)} has left the game, and must join again.`);
  }
}

/** The nearest player to the left who is at the table and not among those `done`. */
export function nextPlayer(
  seats: Seats,
  after: number,
  done: readonly number[] | null,
): number | null {
  const place = placeOf(seats, after);
  for (let step = 1; step <= seats.length; step++) {
    const seat = seats[(place + step) % seats.length];
    if (seat && !seat[1] && !done?.includes(seat[0])) return seat[0];
  }
  return null;
}

export function isOnTheBoard(seat: Seat): boolean {
  return seat.bestTurn > 0;
}

/** Of those at the table with the highest total, the one who reached it first. */
export function leaderOf(seats: Seats): Seat {
  return seats
    .map(unpack)
    .filter((seat) => !seat.hasLeft)
    .reduce((leader, seat) =>
      (seat.total - leader.total || leader.reachedAt - seat.reachedAt) > 0 ? seat : leader,
    );
}

/** Leavers come last. Only a tie for first is broken, and only if the rules say so. */
export function ranked(seats: Seats, rules: FarkleRules): (Seat & { rank: number })[] {
  const highest = leaderOf(seats).total;
  const isAhead = (seat: Seat, other: Seat): boolean => {
    if (seat.hasLeft !== other.hasLeft) return other.hasLeft;
    if (seat.total !== other.total) return seat.total > other.total;
    const isForFirst = seat.total === highest && !seat.hasLeft;
    return isForFirst && rules.tie === "FIRST_TO_REACH" && seat.reachedAt < other.reachedAt;
  };
  return seats
    .map(unpack)
    .map((seat, _, all) => Object.assign(seat, { rank: rankOf(seat, all, isAhead) }));
}
