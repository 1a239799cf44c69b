import { type Contender, checkStored, install } from "../contenders/contender.ts";
import { peers } from "../contenders/peers.ts";
import { rollbookBatch, rollbookGraphql, rollbookRest } from "../contenders/rollbook.ts";
import type { Bench } from "../harness/bench.ts";
import { cpuDuring } from "../harness/cpu.ts";
import { connect } from "../harness/http.ts";
import { inTurn, interleave, median, millisecondsOf, sum, times } from "../harness/measure.ts";
import {
  printHeading,
  printTable,
  printTargets,
  progress,
  range,
  shown,
  type Target,
} from "../harness/report.ts";
import { crowd } from "./rolls/crowd.ts";
import { trips } from "./rolls/trips.ts";

const CLIENTS = 16;

interface Sample {
  rate: number;
  /** CPU time for a move, in microseconds. */
  server: number;
  database: number;
}

interface Entrant {
  contender: Contender;
  run(seconds: number): Promise<Sample>;
}

interface Result extends Sample {
  contender: Contender;
  rates: number[];
}

export async function rolls(bench: Bench): Promise<void> {
  for (const part of [rates, trips, crowd]) {
    await part(bench);
    await bench.release();
  }
}

async function rates(bench: Bench): Promise<void> {
  const { warmUp, rounds, seconds } = bench.sized(
    { warmUp: { seconds: 3, moves: 5000 }, rounds: 7, seconds: 1 },
    { warmUp: { seconds: 1, moves: 500 }, rounds: 3, seconds: 0.5 },
  );
  const contenders = bench.chosen([...peers, rollbookGraphql, rollbookRest, rollbookBatch]);
  const entrants = await inTurn(contenders, async (contender) => {
    progress(`warming up ${contender.name}`);
    const entrant = await enter(bench, contender);
    // V8 optimizes after a number of calls, so a slower contender needs longer.
    let moves = 0;
    while (moves < warmUp.moves) moves += (await entrant.run(warmUp.seconds)).rate * warmUp.seconds;
    return entrant;
  });
  progress(`timing ${rounds} rounds`);
  const timed = await interleave(entrants, rounds, (entrant) => entrant.run(seconds));
  const results = timed.map(({ subject, samples }): Result => {
    const all = (part: keyof Sample): number[] => samples.map((sample) => sample[part]);
    return {
      contender: subject.contender,
      rates: all("rate"),
      rate: median(all("rate")),
      server: median(all("server")),
      database: median(all("database")),
    };
  });

  printHeading(
    "Rolls a second",
    `${CLIENTS} clients, each with its own 12-player game; the median of ${rounds} interleaved rounds of ${seconds} s. ` +
      "Every answer was a success, and every acknowledged move was stored.",
  );
  report(results);
}

async function enter(bench: Bench, contender: Contender): Promise<Entrant> {
  const { child, address, database } = await install(bench, {
    ...contender,
    server: { ...contender.server, profileAs: contender.name },
  });
  const clients = await Promise.all(
    times(CLIENTS, async () => {
      const send = connect(bench, address);
      return { send, table: await contender.newTable(send, database) };
    }),
  );
  let acknowledged = 0;

  const playUntil = (deadline: number): Promise<number[]> =>
    Promise.all(
      clients.map(async ({ send, table }) => {
        let moves = 0;
        while (performance.now() < deadline) moves += await table(send);
        return moves;
      }),
    );

  return {
    contender,
    async run(seconds) {
      // A pool closes its connections while the others have their turns.
      acknowledged += sum(await playUntil(performance.now() + seconds * 100));
      let [moves, elapsed] = [0, 0];
      const cpu = await cpuDuring(child, database, async () => {
        elapsed = await millisecondsOf(async () => {
          moves = sum(await playUntil(performance.now() + seconds * 1000));
        });
      });
      acknowledged += moves;
      await checkStored(contender, database, acknowledged);
      return {
        rate: (moves / elapsed) * 1000,
        server: cpu.server / moves,
        database: cpu.database / moves,
      };
    },
  };
}

function report(results: Result[]): void {
  const rateOf = (name: string): number =>
    results.find(({ contender }) => contender.name === name)?.rate ?? NaN;
  const against = (name: string, peer: string, goals: Partial<Target>): Target => ({
    measure: `${name} against ${peer}`,
    figure: rateOf(name) / rateOf(peer),
    unit: "×",
    bound: "at least",
    ...goals,
  });

  printTable(
    ["Contender", "Moves a second", "Range", "× textbook", "Node's CPU, µs", "PostgreSQL's"],
    results.map(({ contender, rate, rates, server, database }) => [
      `${contender.name}: ${contender.description}`,
      shown(rate),
      range(rates),
      ...[rate / rateOf("textbook"), server, database].map((each) => shown(each)),
    ]),
  );
  printTargets([
    ...[rollbookGraphql, rollbookRest].flatMap(({ name }) => [
      against(name, "textbook", { must: 4.5, aim: 6 }),
      against(name, "postgraphile", { must: 2 }),
      against(name, "mercurius", { must: 1 }),
    ]),
    against(rollbookBatch.name, "textbook", { must: 20, aim: 50 }),
  ]);
}
