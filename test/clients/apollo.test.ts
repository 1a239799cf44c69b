import { randomUUID } from "node:crypto";
import { ApolloClient, ApolloLink, gql, HttpLink, InMemoryCache } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { expect, jest, test } from "@jest/globals";
import { schema } from "../../src/graphql/schema.ts";
import { connect, until } from "../live/watcher.ts";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();

const SHEET = gql`
  fragment Sheet on Game {
    id
    version
    status
    winners { id name }
    moves(last: 50) { nodes { id number kind undone player { id name } } }
    ... on BuncoGame {
      scorecards { player { id name } wins }
      rounds { id number marks { player { id name } result buncos } }
    }
    ... on FarkleGame {
      roller { id name }
      scorecards { player { id name } total }
      turns { nodes { id number points player { id name } } }
    }
  }
`;
const GAME = gql`query ($gameId: ID!) { game(id: $gameId) { ...Sheet } } ${SHEET}`;
const UPDATES = gql`subscription ($gameId: ID!) { gameUpdated(gameId: $gameId) { ...Sheet } } ${SHEET}`;

/** Apollo Client as its manual sets it up: no policy but the interfaces' members. */
async function apolloFor(league) {
  const possibleTypes = Object.fromEntries(
    ["Game", "Move", "Standing"].map((name) => [
      name,
      schema.getPossibleTypes(schema.getType(name)).map(String),
    ]),
  );
  return new ApolloClient({
    cache: new InMemoryCache({ possibleTypes }),
    link: ApolloLink.split(
      ({ operationType }) => operationType === "subscription",
      new GraphQLWsLink(await connect(league)),
      new HttpLink({
        uri: `${league.url}/graphql`,
        headers: { authorization: `Bearer ${league.key}` },
      }),
    ),
  });
}

/** One client makes the moves and one only listens. Neither fetches the game a second time. */
async function table({ id: gameId }, scorekeeper, viewer) {
  const variables = { gameId };
  for (const client of [scorekeeper, viewer]) await client.query({ query: GAME, variables });
  viewer.subscribe({ query: UPDATES, variables }).subscribe();
  const cached = (client) => client.readQuery({ query: GAME, variables }).game;

  async function expectFreshCaches() {
    const fetchPolicy = "no-cache";
    const { game } = (await viewer.query({ query: GAME, variables, fetchPolicy })).data;
    await until(() => cached(viewer).version === game.version);
    expect([cached(scorekeeper), cached(viewer)]).toEqual([game, game]);
    return game;
  }

  async function move(name, input = {}) {
    const type = `${name[0].toUpperCase()}${name.slice(1)}Input`;
    await scorekeeper.mutate({
      mutation: gql`mutation ($input: ${type}!) { ${name}(input: $input) { game { ...Sheet } } } ${SHEET}`,
      variables: { input: { gameId, idempotencyKey: randomUUID(), ...input } },
    });
    return expectFreshCaches();
  }
  return { move, expectFreshCaches };
}

test("Apollo Client plays two games at once, and its normalized cache never goes stale", async () => {
  const warn = jest.spyOn(console, "warn");
  const league = await rollbook.league("Ann Bea");
  const clients = [await apolloFor(league), await apolloFor(await league.keyFor("VIEWER"))];
  const bunco = await table(await league.bunco(), ...clients);
  const farkle = await table(await league.farkle({ firstPlayerId: league.ids.Ann }), ...clients);

  const [annsRound] = (await bunco.move("submitRoll", { dice: [1, 1, 1] })).rounds;
  const [firstTurn] = (await farkle.move("enterTurnTotal", { points: 500 })).turns.nodes;
  await bunco.move("undoMove");
  await farkle.move("undoMove");
  await bunco.move("submitRoll", { dice: [2, 3, 4] });
  const [beasRound] = (await bunco.move("submitRoll", { dice: [1, 1, 1] })).rounds;
  const [secondTry] = (await farkle.move("enterTurnTotal", { points: 700 })).turns.nodes;
  expect(new Set([annsRound, beasRound, firstTurn, secondTry].map(({ id }) => id)).size).toBe(4);

  const marks = [{ playerId: league.ids.Bea, buncos: 2 }];
  const { rounds } = await bunco.move("correctRound", { round: 1, marks });
  expect(rounds).toMatchObject([{ id: beasRound.id, marks: [{ buncos: 0 }, { buncos: 2 }] }]);
  const { turns } = await farkle.move("correctTurn", { turn: 1, points: 10_000 });
  expect(turns.nodes).toMatchObject([{ id: secondTry.id, points: 10_000 }]);

  for (const face of [2, 3, 4, 5, 6]) await bunco.move("submitRoll", { dice: [face, face, face] });
  await farkle.move("enterTurnTotal", { points: 0 });
  for (const game of [bunco, farkle]) {
    const finished = { status: "FINISHED", winners: [{ name: "Ann" }] };
    expect(await game.expectFreshCaches()).toMatchObject(finished);
  }

  // Relay keys its cache by id alone, so ids must also differ across types.
  const ids = Object.values(clients[1].extract()).flatMap(({ id }) => id ?? []);
  expect(new Set(ids).size).toBe(ids.length);
  expect(warn).not.toHaveBeenCalled();
  for (const client of clients) client.stop();
});
