import { leaderOf, nextPlayer, type Seats, seatOf } from "./seats.ts";
import { ended, type FarkleState, freshTurn } from "./state.ts";
import type { FarkleRules } from "./types.ts";

/** Starts, restarts, continues or cancels the final round, as the totals now stand. */
function finalRoundFor(
  seats: Seats,
  underWay: FarkleState["finalRound"],
  rules: FarkleRules,
): FarkleState["finalRound"] {
  const leader = leaderOf(seats);
  const toBeat = underWay?.[0] === undefined ? 0 : seatOf(seats, underWay[0]).total;
  if (toBeat < rules.targetScore) return leader.total < rules.targetScore ? null : [leader.player];
  const restarts = rules.finalRound === "AFTER_EACH_NEW_LEADER" && leader.total > toBeat;
  return restarts ? [leader.player] : underWay;
}

/** Makes the final round follow the totals. A roller who is no longer due a turn passes the dice. */
export function followTotals(state: FarkleState, rules: FarkleRules): FarkleState {
  const { seats, roller } = state;
  if (roller === null) return state;
  const finalRound = finalRoundFor(seats, state.finalRound, rules);
  if (finalRound && rules.finalRound === "NONE") return ended(state, rules);
  const next = { ...state, finalRound };
  return finalRound?.includes(roller) ? passDice(next, roller, rules) : next;
}

/** Gives the next player a fresh turn, or ends the game if everyone has had a last one. */
export function passDice(state: FarkleState, from: number, rules: FarkleRules): FarkleState {
  const roller = nextPlayer(state.seats, from, state.finalRound);
  return roller === null ? ended(state, rules) : { ...state, roller, turn: freshTurn(rules) };
}
