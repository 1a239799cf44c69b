import fc from "fast-check";

/** Like `Math.random`, but the same for the same seed. */
export function seeded(seed: number): () => number {
  const numbers = fc.sample(fc.noBias(fc.nat(2 ** 30 - 1)), { seed, numRuns: 50_000 });
  let next = 0;
  return () => numbers[next++ % numbers.length] / 2 ** 30;
}
