import { refuse } from "./refusal.ts";

/** Dice thrown together. They have no order: every rule reads them as a multiset. */
export type Dice = readonly number[];

export const FACES = [1, 2, 3, 4, 5, 6] as const;

/** The ways six dice can fall. Any roll's chance is a whole number of these, so sums stay exact. */
export const OUTCOMES = 6 ** 6;

export function requireFaces(dice: Dice): void {
  for (const face of dice) {
    if (!Number.isInteger(face) || face < 1 || face > 6) {
      refuse("BAD_USER_INPUT", `A die shows a whole number from 1 to 6, not ${face}.`);
    }
  }
}

export function requireCount(dice: Dice, count: number): void {
  if (dice.length !== count) {
    const wanted = count === 1 ? "1 die" : `${count} dice`;
    refuse("WRONG_DICE_COUNT", `This roll takes ${wanted}, not ${dice.length}.`);
  }
}

export function sorted(dice: Dice): number[] {
  return dice.toSorted((a, b) => a - b);
}

export function spell(dice: Dice): string {
  return dice.join("-");
}
