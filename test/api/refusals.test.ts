import { randomUUID } from "node:crypto";
import { beforeAll, expect, test } from "@jest/globals";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();
const games = {};
const ids = {};

beforeAll(async () => {
  const league = await rollbook.league("Ann Bea");
  const other = await rollbook.league("Zed");
  Object.assign(ids, league.ids, other.ids);
  games.league = league;
  games.bunco = await league.bunco();
  games.finished = await league.buncoWonBy("Ann Bea");
  games.farkle = await league.farkle({ firstPlayerId: ids.Ann });
  await games.farkle.roll("12234");
});

const withIds = (input) => JSON.parse(JSON.stringify(input), (_, value) => ids[value] ?? value);

test.each([
  ["bunco", "submitRoll", { dice: [1, 2, 7] }, "BAD_USER_INPUT", "7"],
  ["bunco", "submitRoll", { dice: [0, 2, 3] }, "BAD_USER_INPUT", "0"],
  ["bunco", "submitRoll", { dice: [1.5, 2, 3] }, "BAD_USER_INPUT", "1.5"],
  ["bunco", "submitRoll", { dice: [1, 2] }, "WRONG_DICE_COUNT", "3 dice"],
  ["bunco", "submitRoll", { dice: [1, 2, 3], playerId: "Bea" }, "NOT_YOUR_TURN", "Ann"],
  ["bunco", "submitRoll", { dice: [1, 2, 3], playerId: "Zed" }, "NOT_FOUND", "in this game"],
  ["bunco", "submitRoll", { dice: [1, 2, 3], expectedVersion: 4 }, "STALE_VERSION", "4"],
  ["bunco", "submitRoll", { dice: [1, 2, 3], round: 2 }, "ROUND_NOT_STARTED", "2"],
  [
    "bunco",
    "submitRoll",
    { dice: [1, 2, 3], madeAt: "2027-02-30T10:00:00Z" },
    "BAD_USER_INPUT",
    "2027-02-30",
  ],
  ["bunco", "bankTurn", {}, "ILLEGAL_MOVE", "Bunco"],
  ["bunco", "undoMove", {}, "NOTHING_TO_UNDO", "No move"],
  ["bunco", "joinGame", { playerId: "Zed" }, "NOT_FOUND", "in this league"],
  ["finished", "submitRoll", { dice: [1, 2, 3] }, "GAME_OVER", "over"],
  ["farkle", "keepDice", { dice: [1, 2, 2] }, "ILLEGAL_KEEP", "2"],
  ["farkle", "submitRoll", { dice: [1, 2, 3, 4] }, "KEEP_REQUIRED", "eep"],
  ["farkle", "bankTurn", {}, "CANNOT_BANK", "500"],
  ["farkle", "closeTable", { table: 1 }, "ILLEGAL_MOVE", "Farkle"],
  // Where several things are wrong, the order is: version, the game's end, the player, the keep, the dice.
  [
    "finished",
    "submitRoll",
    { dice: [1], playerId: "Bea", expectedVersion: 5 },
    "STALE_VERSION",
    "5",
  ],
  ["finished", "submitRoll", { dice: [1], playerId: "Bea" }, "GAME_OVER", "over"],
  ["farkle", "submitRoll", { dice: [1], playerId: "Bea" }, "NOT_YOUR_TURN", "Ann"],
])("%s: %s %j is %s, and changes nothing", async (name, move, input, code, words) => {
  const game = games[name];
  const before = [await game.get(), await game.get("/moves")];
  await expect(game.move(move, withIds(input))).rejects.toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
  expect([await game.get(), await game.get("/moves")]).toEqual(before);
});

test.each([
  [{ playerIds: ["Ann", "Ann"] }, "BAD_USER_INPUT", '"Ann" is listed twice'],
  [{ playerIds: ["Ann", "Zed"] }, "NOT_FOUND", "in this league"],
  [{ playerIds: ["Ann", "nonsense"] }, "NOT_FOUND", "nonsense"],
  [{ playerIds: ["Ann"] }, "BAD_USER_INPUT", "2"],
  [{ scorekeeperId: "Zed" }, "BAD_USER_INPUT", "playerIds"],
  [{ fuzzyDieRoll: [1, 2, 9] }, "BAD_USER_INPUT", "9"],
  [{ rules: { sets: 0 } }, "BAD_USER_INPUT", "0"],
  [{ rules: { preset: "CLUB" } }, "BAD_USER_INPUT", "4"],
  [{ playerz: [] }, "BAD_USER_INPUT", "playerz"],
])("starting a game with %j is %s, and starts none", async (input, code, words) => {
  const { league } = games;
  await expect(league.bunco(withIds(input))).rejects.toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
  expect((await league.get(`${league.path}/games`)).nodes).toHaveLength(3);
});

test.each(["game", "league", "player"])(
  "an unknown %s is NOT_FOUND, never a bare null",
  async (field) => {
    for (const id of [randomUUID(), "nonsense"]) {
      await expect(games.league.graphql(`{ ${field}(id: "${id}") { id } }`)).rejects.toMatchObject({
        code: "NOT_FOUND",
        message: expect.stringContaining(id),
      });
    }
  },
);

test("a failure is logged with its request's id, and masked in both APIs", async () => {
  const { league } = games;
  await rollbook.database.sql(`ALTER TABLE "Season" RENAME TO "Gone"`, []);
  const errors = [
    await league.get(`${league.path}/seasons`).catch((error) => error),
    await league.graphql("{ viewer { league { seasons { id } } } }").catch((error) => error),
  ];
  await rollbook.database.sql(`ALTER TABLE "Gone" RENAME TO "Season"`, []);

  const logged = rollbook.logged.splice(0).filter(({ level }) => level === "error");
  expect(logged).toHaveLength(2);
  errors.forEach(({ code, message }, index) => {
    expect(code).toBe("INTERNAL_SERVER_ERROR");
    expect(message).toContain(logged[index].requestId);
    expect(message).not.toContain("Season");
    expect(logged[index].cause).toContain("Season");
  });
});
