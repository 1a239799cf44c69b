import { type Contender, checkStored, install, type Table } from "../contenders/contender.ts";
import { floor, textbook } from "../contenders/peers.ts";
import { rollbookGraphql, rollbookRest } from "../contenders/rollbook.ts";
import type { Bench, Database } from "../harness/bench.ts";
import { connect } from "../harness/http.ts";
import { findNode24, type Instance, startInstance } from "../harness/lambda.ts";
import { inTurn, interleave, median } from "../harness/measure.ts";
import {
  printHeading,
  printTable,
  printTargets,
  progress,
  range,
  shown,
} from "../harness/report.ts";

/** The size that serverless.yml gives a function, and the two that it should fit. */
const DEFAULT_MEGABYTES = 512;
const MUST_FIT = 256;
const AIM_TO_FIT = 128;

interface Entrant {
  contender: Contender;
  database: Database;
  table: Table;
  acknowledged: number;
  start(megabytes: number, profile?: string): Promise<Instance>;
}

export async function cold(bench: Bench): Promise<void> {
  const contenders = bench.chosen([textbook, floor, rollbookGraphql, rollbookRest]);
  if (contenders.length === 0) return;
  const node = findNode24();
  const entrants = await inTurn(contenders, (contender) => enter(bench, contender, node.path));
  printHeading(
    "Cold start and memory",
    `The Lambda bundles on Node ${node.version}, on this machine and not on AWS: from starting the process to the first answered roll, ` +
      "with the files in the system's cache and the secrets in the environment. Heaps are limited as Lambda limits them.",
  );
  await timeStarts(bench, entrants);
  await weigh(
    bench,
    entrants.filter(({ contender }) => contender === rollbookGraphql),
  );
  for (const { contender, database, acknowledged } of entrants) {
    await checkStored(contender, database, acknowledged);
  }
}

async function enter(bench: Bench, contender: Contender, node: string): Promise<Entrant> {
  const { child, address, database } = await install(bench, contender);
  const table = await contender.newTable(connect(bench, address), database);
  await child.stop();
  const { bundle } = contender;
  const env = { ...contender.server.env, DATABASE_URL: database.url };
  return {
    contender,
    database,
    table,
    acknowledged: 0,
    start: (megabytes, profileAs) =>
      startInstance(bench, { bundle, megabytes, node, env, profileAs }),
  };
}

async function roll(entrant: Entrant, { send }: Instance): Promise<void> {
  entrant.acknowledged += await entrant.table(send);
}

async function startCold(
  entrant: Entrant,
  profile?: string,
): Promise<{ loaded: number; answered: number }> {
  const started = performance.now();
  const instance = await entrant.start(DEFAULT_MEGABYTES, profile);
  const loaded = performance.now() - started;
  await roll(entrant, instance);
  const answered = performance.now() - started;
  await instance.stop();
  return { loaded, answered };
}

async function timeStarts(bench: Bench, entrants: Entrant[]): Promise<void> {
  // This start fills the system's cache, and is the one that is profiled.
  await inTurn(entrants, (entrant) => startCold(entrant, `cold-${entrant.contender.name}`));
  const timed = await interleave(entrants, bench.sized(21, 3), (entrant) => startCold(entrant));
  const results = timed.map(({ subject, samples }) => {
    const all = samples.map(({ answered }) => answered);
    const loaded = median(samples.map(({ loaded }) => loaded));
    return { contender: subject.contender, all, loaded, ms: median(all) };
  });
  const textbookMs = results.find(({ contender }) => contender === textbook)?.ms ?? NaN;
  printTable(
    ["Contender", "First answer, ms", "Range", "Loaded, ms", "× faster than textbook"],
    results.map(({ contender, all, loaded, ms }) => [
      contender.name,
      shown(ms),
      range(all),
      shown(loaded),
      shown(textbookMs / ms),
    ]),
  );
  printTargets(
    results
      .filter(({ contender }) => contender !== textbook && contender !== floor)
      .map(({ contender, ms }) => ({
        measure: `${contender.name} against textbook`,
        figure: textbookMs / ms,
        unit: "×",
        bound: "at least",
        must: 2,
        aim: 4,
      })),
  );
}

async function weigh(bench: Bench, entrants: Entrant[]): Promise<void> {
  const rolls = bench.sized(10_000, 1000);
  const cases = entrants.flatMap((entrant) =>
    [MUST_FIT, AIM_TO_FIT].map((size) => ({ entrant, size })),
  );
  printTargets(
    await inTurn(cases, async ({ entrant, size }) => {
      progress(`${shown(rolls)} rolls in ${size} MB`);
      const instance = await entrant.start(size);
      for (let count = 0; count < rolls; count++) await roll(entrant, instance);
      await instance.stop();
      return {
        measure: `${entrant.contender.name}, most memory resident over ${shown(rolls)} rolls, as a ${size} MB function`,
        figure: instance.peakMegabytes(),
        unit: " MB",
        bound: "at most",
        [size === MUST_FIT ? "must" : "aim"]: size,
      };
    }),
  );
}
