import { type Contender, checkStored, install, serve } from "../contenders/contender.ts";
import { peers } from "../contenders/peers.ts";
import { rollbookBatch, rollbookGraphql, rollbookRest } from "../contenders/rollbook.ts";
import type { Bench } from "../harness/bench.ts";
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
import { tapWire } from "../harness/wire.ts";

const CLIENTS = 16;

interface Sample {
  rate: number;
  cpuMicroseconds: number;
}

interface Trips {
  cold: number;
  warm: number;
}

interface Entrant {
  contender: Contender;
  run(seconds: number): Promise<Sample>;
  countTrips(): Promise<Trips>;
}

interface Result extends Sample, Trips {
  contender: Contender;
  rates: number[];
}

export async function rolls(bench: Bench): Promise<void> {
  const { warmUp, rounds, seconds } = bench.sized(
    { warmUp: { seconds: 4, moves: 6000 }, rounds: 7, seconds: 1.5 },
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
  const results = await inTurn(timed, async ({ subject, samples }): Promise<Result> => {
    const rates = samples.map(({ rate }) => rate);
    return {
      contender: subject.contender,
      rates,
      rate: median(rates),
      cpuMicroseconds: median(samples.map(({ cpuMicroseconds }) => cpuMicroseconds)),
      ...(await subject.countTrips()),
    };
  });

  printHeading(
    "Rolls a second",
    `${CLIENTS} clients, each with its own 12-player game; the median of ${rounds} interleaved rounds of ${seconds} s. ` +
      "Every answer was a success, and every acknowledged move was stored. CPU is the Node process's alone.",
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
      const before = await child.cpuMicroseconds();
      let moves = 0;
      const elapsed = await millisecondsOf(async () => {
        moves = sum(await playUntil(performance.now() + seconds * 1000));
      });
      const cpu = (await child.cpuMicroseconds()) - before;
      acknowledged += moves;
      await checkStored(contender, database, acknowledged);
      return { rate: (moves / elapsed) * 1000, cpuMicroseconds: cpu / moves };
    },

    /** On a second instance, which has never seen the game or the key. */
    async countTrips() {
      const table = await contender.newTable(connect(bench, address), database);
      const wire = await tapWire(bench, database.url);
      const second = await serve(bench, contender.server, wire.url);
      const send = connect(bench, second.address);
      const [cold = NaN, ...warm] = await inTurn(times(4, Number), () =>
        wire.tripsDuring(() => table(send)),
      );
      await second.child.stop();
      return { cold, warm: median(warm) };
    },
  };
}

function report(results: Result[]): void {
  const figure = (name: string, of: keyof (Sample & Trips) = "rate"): number =>
    results.find(({ contender }) => contender.name === name)?.[of] ?? NaN;
  const against = (name: string, peer: string, goals: Partial<Target>): Target => ({
    measure: `${name} against ${peer}`,
    figure: figure(name) / figure(peer),
    unit: "×",
    bound: "at least",
    ...goals,
  });
  const trips = (name: string, instance: keyof Trips, must: number): Target => ({
    measure: `${name}, round trips on a ${instance} instance`,
    figure: figure(name, instance),
    bound: "at most",
    must,
  });

  printTable(
    ["Contender", "Moves a second", "Range", "× textbook", "CPU µs a move", "Trips, warm", "Cold"],
    results.map(({ contender, rate, rates, cpuMicroseconds, warm, cold }) => [
      `${contender.name}: ${contender.description}`,
      shown(rate),
      range(rates),
      ...[rate / figure("textbook"), cpuMicroseconds, warm, cold].map((each) => shown(each)),
    ]),
  );
  printTargets([
    ...[rollbookGraphql, rollbookRest].flatMap(({ name }) => [
      against(name, "textbook", { must: 3, aim: 5 }),
      against(name, "postgraphile", { must: 2 }),
      against(name, "mercurius", { aim: 1 }),
      trips(name, "warm", 1),
      trips(name, "cold", 2),
    ]),
    against(rollbookBatch.name, "textbook", { must: 20, aim: 50 }),
  ]);
}
