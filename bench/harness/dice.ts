import { times } from "./measure.ts";

export function rollDice(count: number): number[] {
  return times(count, () => 1 + Math.floor(Math.random() * 6));
}
