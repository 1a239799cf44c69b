import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { graphql, post, type Request, type Send } from "../harness/http.ts";
import { times } from "../harness/measure.ts";
import type { Program } from "../harness/processes.ts";
import { rollDice } from "../harness/random-games.ts";
import { cardsFor, create, newLeague, OPERATOR_KEY, startGame } from "../league/api.ts";
import type { Contender, Night } from "./contender.ts";

export const SETTINGS = { ROLLBOOK_OPERATOR_KEY: OPERATOR_KEY, ROLLBOOK_RATE_LIMIT: "0" };

/** The peers' scoreboard, and whether the game is over. */
export const SCOREBOARD = `version status ... on BuncoGame {
  tables { round roller { name } seats { points } }
  scorecards { player { name } wins }
}`;
const ROLL = `mutation ($input: SubmitRollInput!) {
  submitRoll(input: $input) { game { ${SCOREBOARD} } }
}`;
const BATCH = `mutation ($input: SubmitMovesInput!) {
  submitMoves(input: $input) { accepted game { ${SCOREBOARD} } }
}`;
const BATCH_SIZE = 100;
const START = `mutation ($input: StartBuncoGameInput!) {
  startBuncoGame(input: $input) { game { ${SCOREBOARD} } }
}`;
const OPEN = `query ($id: ID!) { league(id: $id) {
  name timeZone players(first: 50) { nodes { id name } } games(first: 5) { nodes { id version } }
} }`;
const STANDINGS = `query ($id: ID!) { league(id: $id) {
  standings(kind: BUNCO, first: 50) { nodes { player { name } gamesPlayed gamesWon } }
} }`;

/** The limit is out of reach, but every request is still counted against it. */
const WITH_RATE_LIMIT = { ROLLBOOK_RATE_LIMIT: "100000" };

export function rollbookServer(profileAs?: string): Program {
  return { args: ["dist/cli.js", "serve"], env: { ...SETTINGS, PORT: "0" }, profileAs };
}

function newRoll(dice = rollDice(3)): object {
  return { dice, idempotencyKey: randomUUID() };
}

export function rollRequest(key: string, gameId: string, dice?: number[], more = {}): Request {
  return graphql(key, ROLL, { input: { gameId, ...newRoll(dice), ...more } });
}

function batchRequest(key: string, gameId: string): Request {
  const moves = times(BATCH_SIZE, () => ({ submitRoll: newRoll() }));
  return graphql(key, BATCH, { input: { gameId, moves } });
}

function isOver(answer: string): boolean {
  return answer.includes('"status":"FINISHED"');
}

/** A batch may run past the end of its game. Nothing else may cut it short. */
function acceptedOfBatch(answer: string): number {
  const { accepted } = JSON.parse(answer).data.submitMoves;
  assert(accepted === BATCH_SIZE || isOver(answer), `A batch was refused: ${answer}`);
  return accepted;
}

function rollbook(
  name: string,
  description: string,
  request: (key: string, gameId: string) => Request,
  accepted = (_answer: string): number => 1,
): Contender {
  const server = rollbookServer();
  return {
    name,
    description,
    server: { ...server, env: { ...server.env, ...WITH_RATE_LIMIT } },
    bundle: "dist/lambda/api.mjs",
    log: '"Move"',
    async newTable(send) {
      const league = await newLeague(send);
      let gameId = await startGame(send, league, "BUNCO");
      return async (send) => {
        const answer = await send(request(league.key, gameId));
        if (isOver(answer)) gameId = await startGame(send, league, "BUNCO");
        return accepted(answer);
      };
    },
  };
}

async function newNight(send: Send): Promise<Night> {
  const league = await newLeague(send);
  const { id, key, playerIds } = league;
  for (const day of [1, 2, 3, 4, 5]) {
    const cards = cardsFor(league, "BUNCO");
    await create(send, league, "bunco-cards", "game", { playedOn: `2026-03-0${day}`, cards });
  }
  return {
    openLeague: () => graphql(key, OPEN, { id }),
    standings: () => graphql(key, STANDINGS, { id }),
    startGame: () =>
      graphql(key, START, { input: { leagueId: id, playerIds, idempotencyKey: randomUUID() } }),
  };
}

export const rollbookGraphql: Contender = {
  ...rollbook("rollbook-graphql", "Rollbook, GraphQL", rollRequest),
  newNight,
};

export const rollbookRest = rollbook(
  "rollbook-rest",
  "Rollbook, REST (answers with the whole game)",
  (key, gameId) => post(key, `/games/${gameId}/rolls`, newRoll()),
);

export const rollbookBatch = rollbook(
  "rollbook-batch",
  `Rollbook, GraphQL, in batches of ${BATCH_SIZE}`,
  batchRequest,
  acceptedOfBatch,
);
