import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { deleteInParts } from "../../src/leagues/deletion.ts";
import { Instance, useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();
const trips = (action) => rollbook.countStatements(action);

// They share the pool, so that their statements are counted, but each has a memory of its own.
const instances = Array.from({ length: 4 }, () => new Instance());
beforeAll(() => Promise.all(instances.map((instance) => instance.start(rollbook.database))));
afterAll(() => Promise.all(instances.map((instance) => instance.close())));

async function newGame(kind = "bunco") {
  const league = await rollbook.league();
  const game = await league[kind](kind === "farkle" ? { firstPlayerId: league.ids.Ann } : {});
  return { league, game, on: instances.map((each) => each.as(league.key).game(game.id)) };
}

test("a roll is two round trips, and one once the instance knows the game", async () => {
  const { game } = await newGame();
  const counts = [];
  for (const dice of ["114", "236", "111"]) counts.push(await trips(() => game.roll(dice)));
  expect(counts).toEqual([2, 1, 1]);
});

test("a roll is two round trips when four instances take turns", async () => {
  const { game, on } = await newGame();
  for (const there of [...on, ...on]) expect(await trips(() => there.roll("234"))).toBe(2);
  expect((await game.get()).version).toBe(8);
});

test("a retry counts once, on an instance that is up to date, behind, or new to the game", async () => {
  const { game, on } = await newGame();
  const roll = (there) => there.roll("234", { idempotencyKey: "once" });
  await on[0].roll("234");
  await roll(game);
  const counts = [];
  for (const there of [game, on[0], on[1]]) counts.push(await trips(() => roll(there)));
  expect(counts).toEqual([2, 3, 1]);
  expect((await game.get()).version).toBe(2);
});

test("an instance that is behind learns of a latecomer, and of a new name, before it answers", async () => {
  const { league, game, on } = await newGame();
  await on[0].roll("234");
  await league.add("Cleo");
  await game.move("joinGame", { playerId: league.ids.Cleo });
  await game.roll("234");
  const namesAfterRoll = async () => {
    const there = instances[0].as(league.key);
    const answer = await there.post(`/v1/games/${game.id}/rolls`, { dice: [2, 3, 4] });
    return answer.game.scorecards.map(({ player }) => player.name);
  };
  expect(await namesAfterRoll()).toContain("Cleo");

  await game.roll("234");
  await league.fetch("PATCH", `/v1/players/${league.ids.Cleo}`, { name: "Clio" });
  expect(await trips(async () => expect(await namesAfterRoll()).toContain("Clio"))).toBe(4);
  expect((await game.get()).version).toBe(6);
});

test("a batch is two round trips, and counts once if only its later moves were sent before", async () => {
  const { league, game } = await newGame();
  const send = (...keys) =>
    league.post(`/v1/games/${game.id}/moves`, {
      moves: keys.map((idempotencyKey) => ({ submitRoll: { dice: [2, 3, 4], idempotencyKey } })),
    });
  await send("b");
  expect(await trips(() => send("a", "b", "c"))).toBe(2);
  expect((await game.get()).version).toBe(3);
});

test.each([
  ["bunco", "114", 2],
  ["farkle", "11123:111", 2],
  // These take a completed round or turn off the sheet.
  ["bunco", "111", 7],
  ["farkle", "22346", 7],
])("in %s, the undo of %s is %i round trips", async (kind, dice, count) => {
  const { game } = await newGame(kind);
  await game.roll(dice);
  expect(await trips(() => game.move("undoMove"))).toBe(count);
});

test("the roll that ends a game is six round trips, and one more on another instance", async () => {
  const { league, game } = await newGame();
  await game.roll("111 222 333 444 555");
  expect(await trips(() => game.roll("666"))).toBe(6);

  const second = await league.bunco();
  await second.roll("111 222 333 444 555");
  expect(await trips(() => instances[0].as(league.key).game(second.id).roll("666"))).toBe(7);
  expect(await league.standings()).toMatchObject([{ gamesWon: 2 }, { gamesWon: 0 }]);
});

test("a roll that would end the game as it is remembered is judged on the game as it stands", async () => {
  const { league, game, on } = await newGame();
  await game.roll("111 222 333 444 555");
  await on[0].move("undoMove");
  expect(await game.roll("666")).toMatchObject({ game: { status: "IN_PROGRESS", version: 7 } });
  expect(await league.standings()).toEqual([]);
});

test("a game that ends from memory gives its result to a player who was merged meanwhile", async () => {
  const { league, game } = await newGame();
  await game.roll("111 222 333 444 555");
  await league.add("Annie");
  await league.post(`/v1/players/${league.ids.Annie}/merge`, { duplicateId: league.ids.Ann });
  await game.roll("666");
  expect((await league.standings())[0]).toMatchObject({ player: { name: "Annie" }, gamesWon: 1 });
});

test("a roll that would end a deleted league's game is refused alike by every instance", async () => {
  const { league, game, on } = await newGame();
  await game.roll("111 222 333 444 555");
  await deleteInParts(rollbook.database, league.id);
  for (const there of [on[0], game]) {
    await expect(there.roll("666")).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
  }
});

test("an undo takes one more round trip for each 2,000 moves of its log", async () => {
  const { league, game } = await newGame();
  for (const batch of ["a", "b", "c"]) {
    const moves = Array.from({ length: 700 }, (_, index) => ({
      submitRoll: { dice: [2, 3, 4], idempotencyKey: batch + index },
    }));
    await league.post(`/v1/games/${game.id}/moves`, { moves });
  }
  expect(await trips(() => game.move("undoMove", { moveNumber: 2100 }))).toBe(3);
});
