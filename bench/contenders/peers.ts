import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Database } from "../harness/bench.ts";
import { graphql, post, type Request } from "../harness/http.ts";
import { times } from "../harness/measure.ts";
import { rollDice } from "../harness/random-games.ts";
import { playerNames } from "../league/api.ts";
import { hashOf, newBoard, type Roll } from "../peers/game.ts";
import type { Contender, Night } from "./contender.ts";

const SCOREBOARD = "scoreboard { version round roller players { name points wins } }";
const ROLL = `mutation ($input: RollInput!) { roll(input: $input) { ${SCOREBOARD} } }`;
const START = `mutation ($input: StartGameInput!) { startGame(input: $input) { ${SCOREBOARD} } }`;
const OPEN = "{ league { name timeZone players { id name } games { id version } } }";
const STANDINGS = "{ league { standings { player { name } gamesPlayed gamesWon } } }";

async function addKey(database: Database, leagueId: string): Promise<string> {
  const key = randomUUID();
  await database.query("INSERT INTO keys VALUES ($1, $2)", [hashOf(key), leagueId]);
  return key;
}

async function addGame(database: Database, leagueId: string): Promise<string> {
  const id = randomUUID();
  const board = newBoard(playerNames(12));
  await database.query("INSERT INTO games VALUES ($1, $2, 0, $3)", [id, leagueId, board]);
  return id;
}

function peer(
  name: string,
  description: string,
  request = (key: string, input: Roll): Request => graphql(key, ROLL, { input }),
): Contender {
  return {
    name,
    description,
    server: { args: [`bench/dist/${name}.server.js`] },
    bundle: `bench/dist/${name}.lambda.js`,
    log: "moves",
    migrate: (database) => database.query(readFileSync("bench/peers/schema.sql", "utf8")),
    async newTable(_send, database) {
      const leagueId = randomUUID();
      const [key, gameId] = [await addKey(database, leagueId), await addGame(database, leagueId)];
      return async (send) => {
        await send(request(key, { gameId, dice: rollDice(3), idempotencyKey: randomUUID() }));
        return 1;
      };
    },
  };
}

async function newNight(_send: unknown, database: Database): Promise<Night> {
  const leagueId = randomUUID();
  const playerIds = times(12, () => randomUUID());
  await database.query("INSERT INTO leagues VALUES ($1, 'Benchmark', 'UTC')", [leagueId]);
  await database.query(
    "INSERT INTO players SELECT id, $1, name FROM unnest($2::uuid[], $3::text[]) AS p (id, name)",
    [leagueId, playerIds, playerNames(12)],
  );
  await database.query("INSERT INTO totals SELECT unnest($1::uuid[]), 5, 1", [playerIds]);
  await Promise.all(times(5, () => addGame(database, leagueId)));
  const key = await addKey(database, leagueId);
  return {
    openLeague: () => graphql(key, OPEN, {}),
    standings: () => graphql(key, STANDINGS, {}),
    startGame: () => graphql(key, START, { input: { playerIds, idempotencyKey: randomUUID() } }),
  };
}

export const textbook: Contender = {
  ...peer("textbook", "Apollo, Prisma models in an interactive transaction"),
  newNight,
};

/** It shows how much of Rollbook's lead in a cold start one line would win back. */
export const warmedTextbook: Contender = {
  ...textbook,
  name: "textbook-warmed",
  description: "The textbook, with one throw-away query while it initializes",
  server: { ...textbook.server, env: { WARM_UP: "true" } },
};

export const floor = peer("floor", "node:http and pg", (key, input) => post(key, "/rolls", input));

export const peers = [
  textbook,
  peer("postgraphile", "PostGraphile 4 with a SQL function"),
  peer("apollo", "Apollo Server with hand-written SQL"),
  peer("mercurius", "Mercurius with JIT and hand-written SQL"),
  floor,
];
