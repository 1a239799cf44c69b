import fc from "fast-check";

export type Random = () => number;

/** Functions like `Math.random`, for a property to draw as many numbers from as it needs. */
export const randomSource = fc.infiniteStream(fc.noBias(fc.nat(999_999)), { noHistory: true }).map(
  (numbers): Random =>
    () =>
      numbers.next().value / 1_000_000,
);

export const seeded = (seed: number) => fc.sample(randomSource, { seed, numRuns: 1 })[0] as Random;

export const between = (random: Random, min: number, max: number) =>
  min + Math.floor(random() * (max - min + 1));

export const pick = <T>(random: Random, values: readonly T[]) =>
  values[between(random, 0, values.length - 1)] as T;
