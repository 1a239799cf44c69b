import { install } from "../contenders/contender.ts";
import { rollbookServer, rollRequest } from "../contenders/rollbook.ts";
import type { Bench } from "../harness/bench.ts";
import { connect } from "../harness/http.ts";
import { inTurn, interleave, median, millisecondsOf, times } from "../harness/measure.ts";
import { printHeading, printTable, printTargets, shown } from "../harness/report.ts";
import { newLeague, startGame } from "../league/api.ts";
import { seedSite } from "../league/site.ts";
import { moves } from "../wide/moves.ts";
import { timeOperation } from "../wide/operation.ts";
import { reads } from "../wide/reads.ts";
import { MISS, misses } from "../wide/scenes.ts";

interface Pair {
  name: string;
  small: number;
  large: number;
  must?: number;
}

/** Those whose cost might follow one player's history, and the most that it may. */
const LIMITS: Record<string, number | undefined> = {
  "graphql League.standings": 1.3,
  "rest League.standings": 1.3,
  "graphql League.records": undefined,
  "graphql Player.results": undefined,
  "graphql Player.headToHead": undefined,
  "graphql submitRoll, finishing the game": undefined,
  "graphql undoMove, reopening the game": undefined,
};

const ROLLS_IN_A_GAME = 20;

export async function flat(bench: Bench): Promise<void> {
  const pairs = [...(await longGame(bench)), ...(await longHistory(bench))];
  printHeading(
    "Flat as games and leagues grow",
    "Median milliseconds for one caller. The leagues have the same 12 players.",
  );
  printTable(
    ["Operation", "Small", "Large", "Ratio"],
    pairs.map(({ name, small, large }) => [
      name,
      shown(small),
      shown(large),
      shown(large / small, "×"),
    ]),
  );
  printTargets(
    pairs
      .filter(({ must }) => must)
      .map(({ name, small, large, must }) => ({
        measure: name,
        figure: large / small,
        unit: "×",
        bound: "at most",
        must,
      })),
  );
}

/** Each game gives the rolls on either side of the move in question. */
async function longGame(bench: Bench): Promise<Pair[]> {
  const name = "graphql submitRoll, at move 5,000 against move 10";
  if (bench.chosen([{ name }]).length === 0) return [];
  const { address } = await install(bench, { server: rollbookServer("long-game") });
  const send = connect(bench, address);
  const league = await newLeague(send);
  const games = bench.sized(20, 3);
  const roll = (gameId = ""): Promise<number> => {
    const request = rollRequest(league.key, gameId, MISS);
    return millisecondsOf(() => send(request));
  };
  const queues = await inTurn([10, 5000], async (move) => {
    const moves = misses(move - ROLLS_IN_A_GAME / 2);
    const ids = await inTurn(times(games, Number), () =>
      startGame(send, league, "BUNCO", { moves }),
    );
    return ids.flatMap((id) => times(ROLLS_IN_A_GAME, () => id));
  });
  const warmUp = await startGame(send, league, "BUNCO");
  await inTurn(
    times(games * 100, () => warmUp),
    roll,
  );

  const timed = await interleave(queues, games * ROLLS_IN_A_GAME, (queue) => roll(queue.pop()));
  const [small = NaN, large = NaN] = timed.map(({ samples }) => median(samples));
  return [{ name, small, large, must: 1.2 }];
}

async function longHistory(bench: Bench): Promise<Pair[]> {
  const operations = bench.chosen([...reads, ...moves].filter(({ name }) => name in LIMITS));
  if (operations.length === 0) return [];
  const most = bench.sized(100_000, 5000);
  const sites = await inTurn([100, most], (games) =>
    seedSite(bench, { name: `history-${games}`, players: 12, games }),
  );
  const patience = bench.sized({ rounds: 600, seconds: 3 }, { rounds: 30, seconds: 0.5 });
  return inTurn(operations, async (operation) => {
    const [small = NaN, large = NaN] = (await timeOperation(operation, sites, patience)).map(
      ({ ms }) => ms,
    );
    const name = `${operation.name}, with ${shown(most)} games against 100`;
    return { name, small, large, must: LIMITS[operation.name] };
  });
}
