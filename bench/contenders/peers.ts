import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { graphql, post, type Request } from "../harness/http.ts";
import { rollDice } from "../harness/random-games.ts";
import { playerNames } from "../league/api.ts";
import { type Board, hashOf, type Roll } from "../peers/game.ts";
import type { Contender } from "./contender.ts";

const ROLL = `mutation ($input: RollInput!) {
  roll(input: $input) { scoreboard { version round roller players { name points wins } } }
}`;

const NEW_BOARD: Board = {
  version: 0,
  round: 1,
  roller: 0,
  players: playerNames(12).map((name) => ({ name, points: 0, wins: 0 })),
};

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
      const [key, leagueId, gameId] = [randomUUID(), randomUUID(), randomUUID()];
      await database.query("INSERT INTO keys VALUES ($1, $2)", [hashOf(key), leagueId]);
      await database.query("INSERT INTO games VALUES ($1, $2, 0, $3)", [
        gameId,
        leagueId,
        NEW_BOARD,
      ]);
      return async (send) => {
        await send(request(key, { gameId, dice: rollDice(3), idempotencyKey: randomUUID() }));
        return 1;
      };
    },
  };
}

export const textbook = peer("textbook", "Apollo, Prisma models in an interactive transaction");
export const floor = peer("floor", "node:http and pg", (key, input) => post(key, "/rolls", input));

export const peers = [
  textbook,
  peer("postgraphile", "PostGraphile 4 with a SQL function"),
  peer("mercurius", "Mercurius with JIT and hand-written SQL"),
  floor,
];
