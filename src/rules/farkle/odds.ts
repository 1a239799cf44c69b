import { OUTCOMES } from "../dice.ts";
import { requireWholeNumber } from "../refusal.ts";
import { withOldValues } from "../settings.ts";
import { bankRange, leastBank, mustRollHotDice, whyNotBank } from "./banking.ts";
import { isFinalRound, othersAreDue } from "./final-round.ts";
import { requirePlayable } from "./house-rules.ts";
import { HIGHEST_TOTAL } from "./limits.ts";
import { isLastRound } from "./rounds.ts";
import { farkleOutcomes, scoreTable } from "./scoring.ts";
import { leaderOf, ranked, type Seat, seatOf } from "./seats.ts";
import { farkleSettings } from "./settings.ts";
import { finishTurn } from "./sheet.ts";
import { solveForChance, solveForPoints } from "./solver.ts";
import { type FarkleState, freshTurn } from "./state.ts";
import { afterKeeping, keepsFrom } from "./turn.ts";
import type {
  FarkleAdvice,
  FarkleAdviceOption,
  FarkleOdds,
  FarkleOddsQuestion,
  FarkleRules,
  FarkleSetup,
} from "./types.ts";
import { upgradeState } from "./upgrade.ts";

/** House rules as `notModelled` names them. */
export const LEFT_OUT = {
  streak: "the penalty for a farkle streak",
  piggyback: "piggybacking on a bank",
  exactTarget: "the exact target",
};

export function farkleOdds(question: FarkleOddsQuestion): FarkleOdds {
  const { turnPoints, diceToRoll, onTheBoard } = question;
  const rules = withOldValues(farkleSettings, question.rules);
  requirePlayable(rules);
  requireWholeNumber("turnPoints", turnPoints, 0, HIGHEST_TOTAL, "turnPoints");
  requireWholeNumber("diceToRoll", diceToRoll, 1, rules.dice, "diceToRoll");
  const least = leastBank(rules, onTheBoard);
  const pointsOf = solveForPoints(rules, turnPoints, { least, most: Infinity });
  const expectedPoints = pointsOf(turnPoints, diceToRoll);
  const canBank = turnPoints > 0 && turnPoints >= least && !mustRollHotDice(rules, diceToRoll);
  return {
    farkleChance: farkleChance(rules, diceToRoll),
    expectedPoints,
    shouldBank: canBank && isAtLeast(turnPoints, expectedPoints),
    // The question does not say how near the target she is.
    notModelled: [...notModelled(rules), ...(rules.exactTarget ? [LEFT_OUT.exactTarget] : [])],
  };
}

export function farkleAdvice(stored: FarkleState, setup: FarkleSetup): FarkleAdvice | null {
  const rules = withOldValues(farkleSettings, setup.rules);
  const state = upgradeState(stored);
  const { roller, seats, turn } = state;
  if (roller === null || state.rollOff) return null;
  const seat = seatOf(seats, roller);
  const range = bankRange(seat, rules);
  const { least, most } = range;
  const leader = leaderOf(seats);
  const behind = leader.total - seat.total + (rules.tie === "SHARED" ? 0 : 1);
  const canOvertake = leader.player !== roller && behind > 0 && behind <= most;
  const isChasing = isFinalRound(state, rules) && canOvertake;
  const pointsOf = solveForPoints(rules, turn.points, range);
  const chanceOf = isChasing
    ? solveForChance(rules, turn.points, { least: Math.max(behind, least), most })
    : null;
  const scoreOf = (points: number): number => (points > most ? 0 : points);

  const weighed = (turn.rolled ? keepsFrom(turn.rolled, rules) : [undefined]).map((keep) => {
    const kept = afterKeeping(turn, keep, rules);
    const { points, diceToRoll } = kept;
    const expectedPoints = pointsOf(points, diceToRoll);
    const isEnough = isChasing ? points >= behind : isAtLeast(points, expectedPoints);
    const canBank = !whyNotBank(kept, range, rules);
    const wins = canBank && points <= most && winsAtOnce(state, seat, points, rules);
    const shouldBank = wins || (canBank && isEnough);
    const option: FarkleAdviceOption = {
      keep: keep?.dice ?? [],
      turnPoints: points,
      diceToRoll,
      farkleChance: farkleChance(rules, diceToRoll),
      expectedPoints,
      chanceToLead:
        chanceOf && (shouldBank ? Number(points <= most) : chanceOf(points, diceToRoll)),
      shouldBank,
    };
    const worth = shouldBank ? scoreOf(points) : expectedPoints;
    return { option, chance: option.chanceToLead ?? Number(wins), worth };
  });
  const options = weighed
    .sort((a, b) => b.chance - a.chance || b.worth - a.worth)
    .map(({ option }) => option);

  const leftOut = notModelled(rules);
  if (isChasing && rules.finalRound === "AFTER_EACH_NEW_LEADER" && !isLastRound(state, rules)) {
    leftOut.push("the extra turns after each new leader");
  }
  if (isChasing && othersAreDue(state, rules)) {
    leftOut.push("the players who have yet to take their last turn");
  }
  return { goal: isChasing ? "BEAT_THE_LEADER" : "POINTS", notModelled: leftOut, options };
}

/** Whether banking these points would end the game with the roller in first place. */
function winsAtOnce(state: FarkleState, seat: Seat, points: number, rules: FarkleRules): boolean {
  const { roller, seats } = finishTurn(state, seat, { ...freshTurn(rules), points }, rules).state;
  if (roller !== null) return false;
  return ranked(seats, rules).some(({ player, rank }) => player === seat.player && rank === 1);
}

/** An exact tie counts as banking, whichever way the sums were rounded. */
function isAtLeast(points: number, expectedPoints: number): boolean {
  return points >= expectedPoints * (1 - 1e-14);
}

function farkleChance(rules: FarkleRules, diceToRoll: number): number {
  return farkleOutcomes(scoreTable(rules), diceToRoll) / OUTCOMES;
}

function notModelled(rules: FarkleRules): string[] {
  const leftOut: string[] = [];
  if (rules.streakLength > 0) leftOut.push(LEFT_OUT.streak);
  if (rules.piggyback) leftOut.push(LEFT_OUT.piggyback);
  return leftOut;
}
