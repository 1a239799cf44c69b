import type { Bench } from "../harness/bench.ts";
import { inTurn, interleave, median } from "../harness/measure.ts";
import { Child } from "../harness/processes.ts";
import { printHeading, printTargets } from "../harness/report.ts";

const CASES = ["BUNCO", "FARKLE"].flatMap((kind) =>
  ["engine", "scorebook"].map((layer) => ({ name: `${kind.toLowerCase()}-${layer}`, kind, layer })),
);

export async function engine(bench: Bench): Promise<void> {
  const { rounds, seconds } = bench.sized({ rounds: 7, seconds: 0.4 }, { rounds: 3, seconds: 0.1 });
  const cases = await inTurn(bench.chosen(CASES), async ({ name, kind, layer }) => {
    const args = ["bench/dist/engine.child.js", kind, layer];
    const child = new Child(bench, { args, profileAs: name });
    await child.nextMessage();
    await child.ask({ seconds });
    return { name, child };
  });
  const timed = await interleave(cases, rounds, ({ child }) => child.ask<number>({ seconds }));

  printHeading(
    "The rules alone",
    "Whole games with random dice under the default rules: Bunco for 12, Farkle for 4. " +
      "The scorebook adds versions and what an undo needs.",
  );
  printTargets(
    timed.map(({ subject, samples }) => ({
      measure: `${subject.name}, moves a second`,
      figure: median(samples) / 1e6,
      unit: " million",
      bound: "at least",
      must: 1,
      aim: 5,
    })),
  );
}
