import { expect, test } from "@jest/globals";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();

const TABLE = "... on BuncoGame { tables { round target roller { name } seats { points } } }";
const SHEET = `status winners { name } ... on BuncoGame {
  fuzzyDieHolder { name }
  rounds { number marks { player { name } result buncos points } }
  scorecards { player { name } rank wins losses buncos }
}`;

test("every answer says who rolls next, and at what", async () => {
  const league = await rollbook.league("Ann Bea Cy");
  const game = await league.bunco({ scorekeeperId: league.ids.Bea });
  const roll = async (dice) =>
    (await game.move("submitRoll", { dice }, `game { ${TABLE} }`)).game.tables[0];

  expect(await roll([1, 1, 4])).toEqual({
    round: 1,
    target: 1,
    roller: { name: "Bea" },
    seats: [{ points: 0 }, { points: 2 }, { points: 0 }],
  });
  expect(await roll([2, 2, 2])).toMatchObject({ roller: { name: "Cy" } });
  expect(await roll([1, 1, 1])).toMatchObject({ round: 2, target: 2, roller: { name: "Bea" } });
});

test("a whole game leaves its marks, its winner and the standings", async () => {
  const league = await rollbook.league("Ann Bea");
  const game = await league.bunco({ fuzzyDieRoll: [2, 4, 6] });
  await game.roll("114 111 345 222 333 123 624 444 555 123 666");

  const sheet = await game.query(SHEET);
  expect(sheet.rounds[0].marks).toEqual([
    { player: { name: "Ann" }, result: "W", buncos: 1, points: 23 },
    { player: { name: "Bea" }, result: "L", buncos: 0, points: 0 },
  ]);
  expect(sheet).toMatchObject({
    status: "FINISHED",
    winners: [{ name: "Bea" }],
    fuzzyDieHolder: { name: "Bea" },
    scorecards: [
      { player: { name: "Ann" }, rank: 2, wins: 3, losses: 3, buncos: 3 },
      { player: { name: "Bea" }, rank: 1, wins: 4, losses: 3, buncos: 3 },
    ],
  });
  expect(await league.standings()).toMatchObject([
    { rank: 1, player: { name: "Bea" }, gamesPlayed: 1, gamesWon: 1, roundsWon: 3, fuzzyDice: 1 },
    { rank: 2, player: { name: "Ann" }, gamesPlayed: 1, gamesWon: 0, roundsWon: 3, fuzzyDice: 0 },
  ]);
});

test("players who end level share first place, and each gains a league win", async () => {
  const league = await rollbook.league("Ann Bea Cy");
  const game = await league.bunco();
  await game.roll("111 222 333 123 444 123 555 123 666");

  expect((await game.query("winners { name }")).winners).toEqual([
    { name: "Ann" },
    { name: "Bea" },
  ]);
  expect((await league.standings()).map(({ rank, gamesWon }) => [rank, gamesWon])).toEqual([
    [1, 1],
    [1, 1],
    [3, 0],
  ]);
});

test("an undo reopens a finished game, and the standings follow at once", async () => {
  const league = await rollbook.league("Ann Bea");
  const game = await league.buncoWonBy("Ann Bea");
  const before = await game.get("/rounds");

  const undo = await game.move(
    "undoMove",
    {},
    "move { number ... on UndoMove { undid { number undone } } } game { status version winners { name } }",
  );
  expect(undo).toEqual({
    move: { number: 7, undid: { number: 6, undone: true } },
    game: { status: "IN_PROGRESS", version: 7, winners: [] },
  });
  expect(await league.standings()).toEqual([]);
  expect(await game.get("/rounds")).toEqual(before.slice(0, 5));

  await game.roll("123 666");
  const [last] = await game.get("/rounds?last=1");
  expect(last.number).toBe(6);
  expect(last.id).not.toBe(before[5].id);
  expect(await league.standings()).toMatchObject([{ roundsWon: 5 }, { roundsWon: 1 }]);
});

test("repeated undos go back to the start, and no further", async () => {
  const game = await (await rollbook.league()).bunco();
  const start = await game.query(TABLE);
  await game.roll("114 236 111");
  for (let undos = 0; undos < 3; undos++) await game.move("undoMove");

  expect(await game.query(TABLE)).toEqual(start);
  await expect(game.move("undoMove")).rejects.toMatchObject({ code: "NOTHING_TO_UNDO" });
  expect((await game.get("/moves")).nodes.map(({ kind, undone }) => `${kind} ${undone}`)).toEqual([
    ...Array(3).fill("ROLL true"),
    ...Array(3).fill("UNDO false"),
  ]);
});
