import { requireOneOf } from "../checks.ts";
import { refuseInput, requireWholeNumber } from "../refusal.ts";

export const prizeKinds = [
  "MOST_WINS",
  "MOST_BUNCOS",
  "MOST_LOSSES",
  "HALF_AND_HALF",
  "FIRST_BUNCO",
  "LAST_BUNCO",
  "FUZZY_DIE",
] as const;
export type PrizeKind = (typeof prizeKinds)[number];

export interface PrizePlan {
  buyInCents: number;
  /** Prizes are given in the order listed, passing over anyone who already has one. */
  onePrizeEach: boolean;
  /** Each has either a fixed amount or a whole percentage of the pot. */
  prizes: readonly { kind: PrizeKind; cents?: number; percent?: number }[];
}

const MOST_CENTS = 1_000_000;
const MOST_PRIZES = 20;

export function requirePrizePlan({ buyInCents, onePrizeEach, prizes }: PrizePlan): void {
  requireWholeNumber("buyInCents", buyInCents, 0, MOST_CENTS);
  requireWholeNumber("The number of prizes", prizes.length, 1, MOST_PRIZES);
  prizes.forEach(({ kind, cents, percent }, index) => {
    requireOneOf("A prize's kind", kind, prizeKinds);
    if ((cents === undefined) === (percent === undefined)) {
      refuseInput(`Give the ${kind} prize either cents or a percent.`);
    }
    if (cents !== undefined) requireWholeNumber(`The cents for ${kind}`, cents, 0, MOST_CENTS);
    if (percent !== undefined) requireWholeNumber(`The percent for ${kind}`, percent, 1, 100);
    if (!onePrizeEach && prizes.findIndex((prize) => prize.kind === kind) < index) {
      refuseInput(
        `${kind} is listed twice. Remove one, or set onePrizeEach so that it goes to the runner-up.`,
      );
    }
  });
  const percent = prizes.reduce((sum, prize) => sum + (prize.percent ?? 0), 0);
  if (percent > 100) {
    refuseInput(`The prizes take ${percent}% of the pot. The most is 100%.`);
  }
}

/** What each prize is worth. If together they exceed the pot, all shrink in proportion. */
export function prizeAmounts({ prizes }: PrizePlan, potCents: number): number[] {
  // In hundredths of a cent. Rounding the running sum, not each prize, keeps 100% the whole pot.
  const wanted = prizes.map(({ cents = 0, percent = 0 }) => cents * 100 + percent * potCents);
  const total = wanted.reduce((sum, amount) => sum + amount, 0);
  const isShort = total > potCents * 100;
  let sum = 0;
  let paid = 0;
  return wanted.map((amount) => {
    sum += amount;
    const due = isShort ? (BigInt(sum) * BigInt(potCents)) / BigInt(total) : Math.floor(sum / 100);
    const cents = Number(due) - paid;
    paid += cents;
    return cents;
  });
}
