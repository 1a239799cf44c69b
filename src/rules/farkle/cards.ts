import { refuseLateCards, requireCardsToAddUp, requireListedOnce } from "../checks.ts";
import { mention, refuseInput, requireWholeNumber } from "../refusal.ts";
import { HIGHEST_CARD } from "./limits.ts";
import { greatestCommonDivisor, pointStep, scoreTable } from "./scoring.ts";
import { atTheTable, requireAtTheTable, seatOf, withSeat } from "./seats.ts";
import { ended, type FarkleState } from "./state.ts";
import { leastBank } from "./turn.ts";
import type { FarkleCards, FarkleRules } from "./types.ts";

export function enterCards(state: FarkleState, move: FarkleCards, rules: FarkleRules): FarkleState {
  const { turn, turnsPlayed } = state;
  if (turnsPlayed > 0 || turn.rolled || turn.rolls.length > 0) refuseLateCards();
  requireListedOnce(move.cards);
  let { seats } = state;
  const owing = new Set(atTheTable(seats));
  for (const { player, total } of move.cards) {
    requireAtTheTable(seats, player);
    owing.delete(player);
    requireWholeNumber(`The total of ${mention(player)}`, total, -HIGHEST_CARD, HIGHEST_CARD);
    seats = withSeat(seats, { ...seatOf(seats, player), total });
  }
  for (const player of owing) refuseInput(`${mention(player)} has no card.`);
  requireCardsToAddUp(discrepancies(move, rules), move.acceptDiscrepancy);
  return ended({ ...state, seats, fromCards: true }, rules);
}

function discrepancies({ cards }: FarkleCards, rules: FarkleRules): string[] {
  const { targetScore, streakPenalty } = rules;
  const step = greatestCommonDivisor(pointStep(scoreTable(rules)), streakPenalty);
  const least = leastBank(rules, false);
  const found = cards.flatMap(({ player, total }) => {
    const card = `${mention(player)} has ${total}`;
    if (total % step !== 0) return `${card}, which is no multiple of ${step}`;
    const isTooLow = total !== 0 && total < least && streakPenalty === 0;
    return isTooLow ? `${card}, though a first bank is at least ${least}` : [];
  });
  const finishers = cards.filter(({ total }) => total >= targetScore).length;
  if (finishers === 0) found.push(`nobody reached ${targetScore}`);
  if (finishers > 1 && rules.finalRound === "NONE") {
    found.push(`${finishers} players reached ${targetScore} with no final round`);
  }
  return found;
}
