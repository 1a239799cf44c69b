import { isFinalRound, turnsLeft } from "../final-round.ts";
import { indexOf, isOnTheBoard, leaderOf, ranked, type Seat, seatOf } from "../seats.ts";
import type { FarkleState } from "../state.ts";
import type { FarkleRules } from "../types.ts";
import { lastTurnChances } from "./last-turns.ts";
import { type Model, modelOf } from "./model.ts";
import { averageTurn, type MayChase, raceChances } from "./race.ts";
import { type DuelReader, readerOf } from "./solution.ts";
import { isSolvable, isTooLarge } from "./solve.ts";
import type { EstimateReason, FarkleSolution } from "./types.ts";

/** A chance for each seat of a state, in their order. */
export type Chances = number[];

/** Gives the chances between two turns. One forecast judges all the ways in which a turn can end. */
export interface Forecast {
  chancesAt(state: FarkleState): Chances;
  whyEstimated: EstimateReason[];
}

export function forecastFrom(
  now: FarkleState,
  rules: FarkleRules,
  solution: FarkleSolution | null | undefined,
): Forecast {
  const model = modelOf(rules);
  const present = now.seats.filter((seat) => !seat.hasLeft);
  // A final round needs no solution.
  const wantsSolution = present.length === 2 && !now.finalRound;
  const isCovered = wantsSolution && isSolvable(rules);
  const reader = isCovered && solution ? readerOf(model, solution) : null;
  // A solution has no total below zero, which a streak penalty can bring.
  const staysAboveZero = present.every(
    ({ total, farklesInARow }) =>
      total >= (farklesInARow + 1 === rules.streakLength ? rules.streakPenalty : 0),
  );

  const [starter] = now.finalRound ?? [];
  const isUneven = (points: number): boolean => points % model.grid.step !== 0;
  const reasons: Record<EstimateReason, boolean> = {
    MANY_PLAYERS:
      present.length > 2 || (starter !== undefined && seatOf(now.seats, starter).hasLeft),
    NOT_SOLVED: isCovered && !reader,
    TOO_LARGE: wantsSolution ? isTooLarge(model) : !model.isFaithful,
    STREAK_PENALTY: rules.streakLength > 0,
    PIGGYBACK: rules.piggyback,
    EXACT_TARGET: rules.exactTarget,
    TURN_LIMIT: rules.turnLimit > 0,
    UNEVEN_TOTALS: !model.grid.isRounded && present.some(({ total }) => isUneven(total)),
  };

  return {
    whyEstimated: (Object.keys(reasons) as EstimateReason[]).filter((reason) => reasons[reason]),
    chancesAt(state) {
      if (state.roller === null) return results(state, rules);
      const seats = inOrderOfPlay(state, state.roller);
      if (isFinalRound(state, rules)) {
        const chasers = seats.filter((seat) => turnsLeft(state, seat, rules) !== 0);
        // A review asks this very often, so only those who are level with the leader are ranked.
        const highest = leaderOf(seats).total;
        const level = seats.filter(({ total }) => total === highest);
        const leaders = ranked(level, rules).filter(({ rank }) => rank === 1);
        const leads = lastTurnChances(model, rules, leaders, chasers);
        return bySeat(
          state,
          leads,
          leads.map(({ chance }) => chance),
        );
      }
      const chances =
        reader && staysAboveZero
          ? solved(model, reader, state, seats as [Seat, Seat])
          : estimated(model, rules, state, seats);
      return bySeat(state, seats, chances);
    },
  };
}

/** Each seat's share of the win in a game that is over. */
export function results(state: FarkleState, rules: FarkleRules): Chances {
  const wins = ranked(state.seats, rules).map(({ rank }) => rank === 1);
  const winners = wins.filter(Boolean).length;
  return wins.map((won) => Number(won) / winners);
}

function inOrderOfPlay({ seats }: FarkleState, roller: number): Seat[] {
  const first = indexOf(seats, roller);
  return [...seats.slice(first), ...seats.slice(0, first)].filter((seat) => !seat.hasLeft);
}

function bySeat({ seats }: FarkleState, players: { player: number }[], shares: number[]): Chances {
  const chances = seats.map(() => 0);
  players.forEach(({ player }, place) => {
    const seat = indexOf(seats, player);
    chances[seat] = (chances[seat] as number) + (shares[place] as number);
  });
  return chances;
}

function hasPlayedInRound({ round }: FarkleState, { player }: Seat): boolean {
  return round?.done.includes(player) ?? false;
}

function solved(
  model: Model,
  read: DuelReader,
  state: FarkleState,
  [roller, other]: [Seat, Seat],
): number[] {
  const levelOf = ({ total }: Seat): number =>
    Math.min(Math.floor(total / model.grid.step), model.target - 1);
  const place = Number(hasPlayedInRound(state, other));
  return read({ place, roller: levelOf(roller), other: levelOf(other) });
}

function estimated(model: Model, rules: FarkleRules, state: FarkleState, seats: Seat[]): number[] {
  const { step } = model.grid;
  // A turn limit is taken as a nearer target: where the leader will be when the last round begins.
  const roundsLeft = rules.turnLimit > 0 ? rules.turnLimit - (state.round?.number ?? 0) : Infinity;
  const atTheLimit = leaderOf(seats).total + roundsLeft * averageTurn(model) * step;
  const target = Math.min(rules.targetScore, atTheLimit);
  const hasEqualTurns =
    target < rules.targetScore || (rules.finalRound === "EQUAL_TURNS" && !rules.exactTarget);
  const due = seats.filter((seat) => !hasPlayedInRound(state, seat)).length;
  const placeInRound = (runner: number): number => (runner + seats.length - due) % seats.length;

  const runners = seats.map((seat, place) => ({
    needs: Math.ceil((target - seat.total) / step),
    isOnTheBoard: isOnTheBoard(seat),
    delay: hasEqualTurns ? Number(place >= due) : place / seats.length,
  }));
  const mayChase: MayChase = hasEqualTurns
    ? (chaser, finisher) => placeInRound(chaser) > placeInRound(finisher)
    : () => rules.finalRound !== "NONE" && !rules.exactTarget;
  return raceChances(model, runners, mayChase);
}
