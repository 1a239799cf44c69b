import { requireCount } from "../dice.ts";
import type { Roll } from "../engine.ts";
import { refuse } from "../refusal.ts";
import type { FarkleState } from "./state.ts";
import type { FarkleRollOff, FarkleRules } from "./types.ts";

export function rollOffAmong(players: readonly number[], diceToRoll: number | null): FarkleRollOff {
  return { diceToRoll, contenders: players.map((player) => ({ player, sum: null })) };
}

/** Finds who rolls next: a contender yet to roll, the first of those tied for highest, or the starter. */
export function continueRollOff(state: FarkleState, rollOff: FarkleRollOff): FarkleState {
  const { contenders, diceToRoll } = rollOff;
  const next = contenders.find(({ sum }) => sum === null || contenders.length === 1);
  if (next) return { ...state, roller: next.player, rollOff: contenders[1] ? rollOff : null };
  const highest = Math.max(...contenders.map(({ sum }) => sum ?? 0));
  const tied = contenders.filter(({ sum }) => sum === highest).map(({ player }) => player);
  return continueRollOff(state, rollOffAmong(tied, diceToRoll));
}

export function rollForFirst(
  state: FarkleState,
  rollOff: FarkleRollOff,
  { dice, keep, claimedPoints }: Roll,
  rules: FarkleRules,
): FarkleState {
  if (rollOff.diceToRoll !== null) requireCount(dice, rollOff.diceToRoll);
  requireSomeDice(dice.length, rules);
  if (keep?.length || claimedPoints !== undefined) {
    refuse("ILLEGAL_KEEP", "Nothing is kept or scored in the roll-off. Send the dice alone.");
  }
  const sum = dice.reduce((total, face) => total + face);
  const contenders = rollOff.contenders.map((contender) =>
    contender.player === state.roller ? { ...contender, sum } : contender,
  );
  return continueRollOff(state, { diceToRoll: dice.length, contenders });
}

export function requireSomeDice(count: number, rules: FarkleRules): void {
  if (count < 1 || count > rules.dice) {
    refuse("WRONG_DICE_COUNT", `Roll 1 to ${rules.dice} dice, not ${count}.`);
  }
}
