import { expect, test } from "@jest/globals";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();

const ROLL = `mutation ($input: SubmitRollInput!) { submitRoll(input: $input) {
  move { __typename number ... on RollMove { dice points player { name } } }
  game { version ... on BuncoGame { tables { roller { name } } rounds { marks { result } } } }
} }`;

const INPUTS = [
  { dice: [1, 1, 1], idempotencyKey: "first", table: null },
  { dice: [1, 1, 1], idempotencyKey: "first" },
  { dice: [1, 1, 2], idempotencyKey: "first" },
  { dice: [2, 2, 4], madeAt: "2027-03-05T19:30:00Z" },
  { dice: 2 },
  { dice: [1, 2, 7] },
  { dice: [1.5, 2, 3] },
  { dice: ["1", 2, 3] },
  { dice: [true, 2, 3] },
  { dice: [null, 2, 3] },
  { dice: [2 ** 31, 2, 3] },
  { dice: [1, 2, 3], idempotencyKey: 5 },
  { dice: [1, 2, 3], playerId: 5 },
  { dice: [1, 2, 3], madeAt: { soon: true } },
  { dice: [1, 2, 3], misspelt: 1 },
  {},
];

test("a mutation answers the same, errors included, once it has run often enough to be compiled", async () => {
  const league = await rollbook.league();
  const send = async (game, input, client = league) => {
    const response = await client.fetch("POST", "/graphql", {
      query: ROLL,
      variables: { input: { gameId: game.id, ...input } },
    });
    return [response.status, JSON.parse((await response.text()).replaceAll(game.id, "the game"))];
  };
  const answers = async () => {
    const game = await league.bunco();
    const all = [await send(game, INPUTS[0], rollbook.as())];
    for (const input of INPUTS) all.push(await send(game, input));
    return all;
  };

  const interpreted = await answers();
  const practice = await league.bunco();
  for (let rolls = 0; rolls < 150; rolls++) await send(practice, { dice: [2, 3, 4] });
  expect(await answers()).toEqual(interpreted);
  expect(interpreted[1]).toMatchObject([200, { data: { submitRoll: { move: { points: 21 } } } }]);
});
