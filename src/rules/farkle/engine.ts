import { requireFaces } from "../dice.ts";
import type { Circumstances, Engine, Result, Roll } from "../engine.ts";
import { mention, refuse, requireWholeNumber } from "../refusal.ts";
import { enterCards } from "./cards.ts";
import { requirePlayable } from "./house-rules.ts";
import { farkleLimits } from "./limits.ts";
import { rollForFirst, rollOffAmong } from "./roll-off.ts";
import { emptySeat, ranked, requireAtTheTable, seatOf, withSeat } from "./seats.ts";
import { correctTurn } from "./sheet.ts";
import { ended, type FarkleState, type FarkleStep, freshTurn } from "./state.ts";
import { join, leave } from "./table.ts";
import { bank, enterTotal, keep, piggyback, roll } from "./turn.ts";
import type { FarkleMove, FarkleSetup, FarkleTurn } from "./types.ts";

export const farkle: Engine<FarkleSetup, FarkleState, FarkleMove, FarkleTurn> = {
  start,
  play,
  isOver: (state) => state.roller === null,
  results,
};

function start({ rules, players, firstPlayer }: FarkleSetup): FarkleState {
  requireWholeNumber("The number of Farkle players", players, 2, farkleLimits.atTheTable);
  requireWholeNumber("The first player", firstPlayer ?? 0, 0, players - 1);
  requirePlayable(rules);
  const numbers = Array.from({ length: players }, (_, player) => player);
  return {
    seats: numbers.map(emptySeat),
    roller: firstPlayer ?? 0,
    rollOff: firstPlayer === undefined ? rollOffAmong(numbers, null) : null,
    turn: freshTurn(rules),
    turnsPlayed: 0,
    finalRound: null,
    fromCards: false,
  };
}

function play(
  state: FarkleState,
  move: FarkleMove,
  circumstances: Circumstances<FarkleSetup, FarkleTurn>,
): FarkleStep {
  const { rules } = circumstances.setup;
  switch (move.kind) {
    case "ROLL": {
      requireFaces(move.dice);
      if (move.keep) requireFaces(move.keep);
      const player = rollerOf(state, move.player);
      requireNoBuncoFields(move);
      if (state.rollOff) return stepTo(rollForFirst(state, state.rollOff, move, rules), player);
      return judged(roll(state, player, move, rules), "points", move.claimedPoints);
    }
    case "KEEP": {
      requireFaces(move.dice);
      const step = keep(state, rollerOf(state, move.player), move.dice, rules);
      return judged(step, "points", move.claimedPoints);
    }
    case "BANK":
      return judged(bank(state, rollerOf(state, move.player), rules), "total", move.claimedTotal);
    case "PIGGYBACK":
      return piggyback(state, rollerOf(state, move.player), rules);
    case "TURN_TOTAL": {
      const started = state.rollOff ? startedBy(state, move.player ?? rollerOf(state)) : state;
      const step = enterTotal(started, rollerOf(started, move.player), move.points, rules);
      return judged(step, "total", move.claimedTotal);
    }
    case "CORRECT_TURN":
      return correctTurn(state, move, circumstances.sheet(), rules);
    case "FARKLE_CARDS":
      if (!state.fromCards) requireUnderWay(state);
      return stepTo(enterCards(state, move, rules));
    case "JOIN":
      requireUnderWay(state);
      requireNoBuncoFields(move);
      return stepTo(join(state, move, rules), move.player);
    case "LEAVE":
      requireUnderWay(state);
      return stepTo(leave(state, move.player, rules), move.player);
    case "END_EARLY":
      requireUnderWay(state);
      if (state.turnsPlayed === 0) {
        refuse("ILLEGAL_MOVE", "No turn is complete, so nobody has won. Abandon the game instead.");
      }
      return stepTo(ended(state, rules));
    default:
      return refuse("ILLEGAL_MOVE", `Farkle has no ${(move as FarkleMove).kind} move.`);
  }
}

function stepTo(state: FarkleState, player?: number): FarkleStep {
  return { state, verdict: player === undefined ? {} : { player }, lines: [] };
}

function requireUnderWay(state: FarkleState): asserts state is FarkleState & { roller: number } {
  if (state.roller === null) {
    refuse("GAME_OVER", "The game is over. Undo a move, correct a turn or start a new game.");
  }
}

function rollerOf(state: FarkleState, named?: number): number {
  requireUnderWay(state);
  if (named !== undefined && named !== state.roller) {
    refuse("NOT_YOUR_TURN", `${mention(state.roller)} is up, not ${mention(named)}.`);
  }
  return state.roller;
}

function requireNoBuncoFields({ table = 1, round }: Pick<Roll, "table" | "round">): void {
  if (table !== 1) refuse("ILLEGAL_MOVE", `Farkle has no table ${table}. Leave the table out.`);
  if (round !== undefined) refuse("ILLEGAL_MOVE", `Farkle has no round ${round}. Leave it out.`);
}

/** A table that enters a whole turn during the roll-off has settled who starts. */
function startedBy(state: FarkleState, player: number): FarkleState {
  requireAtTheTable(state.seats, player);
  return { ...state, roller: player, rollOff: null };
}

/** Counts a figure that the player worked out herself, and whether it matches the engine's. */
function judged(step: FarkleStep, figure: "points" | "total", claim?: number): FarkleStep {
  const { state, verdict } = step;
  if (claim === undefined || verdict.player === undefined) return step;
  requireWholeNumber("A claim", claim, -farkleLimits.total, farkleLimits.total);
  const seat = seatOf(state.seats, verdict.player);
  seat.claims++;
  if (claim === verdict[figure]) seat.rightClaims++;
  return { ...step, state: { ...state, seats: withSeat(state.seats, seat) } };
}

function results(state: FarkleState, { rules }: FarkleSetup): Result[] {
  return ranked(state.seats, rules).map(
    ({ player, rank, total, hasLeft, reachedAt, farklesInARow, ...figures }) => ({
      player,
      rank,
      won: rank === 1,
      points: total,
      ...(state.fromCards ? {} : figures),
    }),
  );
}
