import { randomUUID } from "node:crypto";
import { expect, test } from "@jest/globals";
import { connect, Watcher } from "../live/watcher.ts";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();

const names = (count) => Array.from({ length: count }, (_, index) => `P${index + 1}`).join(" ");

async function night(players, latecomers = 0, rules = {}) {
  const league = await rollbook.league(names(players + latecomers));
  const game = await league.bunco({
    playerIds: league.idsOf().slice(0, players),
    rules: { preset: "CLUB", sets: 1, ...rules },
  });
  const post = (path, body) =>
    league.post(`/v1/games/${game.id}/${path}`, { idempotencyKey: randomUUID(), ...body });
  /** The first player at each table wins the round. */
  async function playRound(more = {}) {
    const moves = (await game.get()).tables.map(({ number: table, round, seats }) => {
      const playerId = seats.find((seat) => seat.player).player.id;
      const scores = [{ playerId, won: true, ...more }];
      return { enterTableTotals: { idempotencyKey: randomUUID(), table, round, scores } };
    });
    const answer = await post("moves", { moves, onlyTable: 2 });
    expect(answer.refusal).toBeNull();
    return answer.game;
  }
  return { league, game, post, playRound };
}

test("a night of 96 grows by a table, shrinks again, and is finished from cards", async () => {
  const { league, game, post, playRound } = await night(96, 1, { wipeOut: true });
  const roll = { dice: [1, 1, 4], table: 7, onlyTable: 7, idempotencyKey: "first" };
  const rolled = await post("rolls", roll);
  expect(rolled.game).toMatchObject({ tableCount: 24, tables: [{ number: 7 }] });
  expect(rolled.game.scorecards.map(({ player }) => player.name)).toEqual([
    "P25",
    "P26",
    "P27",
    "P28",
  ]);
  expect(JSON.stringify(rolled).length).toBeLessThan(4000);
  // The table that is shown is no part of the move, so a retry may ask for another.
  expect((await post("rolls", { ...roll, onlyTable: undefined })).game).toMatchObject({
    version: 1,
  });

  const arrival = await post("arrivals", { playerId: league.ids.P97 });
  expect(arrival.game).toMatchObject({ tableCount: 24, waiting: [{ name: "P97" }] });
  expect(await playRound({ wipeOuts: 1 })).toMatchObject({
    tableCount: 25,
    waiting: [],
    tables: [{ number: 2 }],
  });
  await playRound();
  expect((await post("departures", { playerId: league.ids.P97 })).game.tableCount).toBe(24);
  expect(await game.get("?onlyTable=25")).toMatchObject({ tables: [], scorecards: [] });
  await post("corrections/round", {
    round: 2,
    marks: [{ playerId: league.ids.P97, table: 25, wipeOuts: 2 }],
  });

  const before = await game.get();
  const cards = before.scorecards
    .filter(({ hasLeft }) => !hasLeft)
    .map(({ player, wins, losses, wipeOuts }) => ({
      playerId: player.id,
      wins: wins + 2,
      losses: losses + 2,
      wipeOuts,
    }));
  expect((await post("bunco-cards", { cards })).game.status).toBe("FINISHED");
  expect(await game.get("/rounds?last=1")).toMatchObject([{ number: 2 }]);
  const standings = await league.standings("BUNCO", "first=200");
  expect(standings.reduce((sum, { wipeOuts }) => sum + wipeOuts, 0)).toBe(24 + 2);

  expect((await post("undos", {})).game).toEqual({ ...before, version: before.version + 2 });
  expect(await league.standings()).toEqual([]);
});

test("200 can play, and GraphQL shows one table of them", async () => {
  const { league, game } = await night(200, 1);
  const { game: shown } = await league.graphql(
    `{ game(id: "${game.id}", onlyTable: 50) { ... on BuncoGame { tableCount tables { number } } } }`,
  );
  expect(shown).toEqual({ tableCount: 50, tables: [{ number: 50 }] });
  await expect(game.move("joinGame", { playerId: league.ids.P201 })).rejects.toMatchObject({
    code: "LIMIT_EXCEEDED",
  });
  await expect(game.roll("123", { table: 1, onlyTable: 0 })).rejects.toMatchObject({
    code: "BAD_USER_INPUT",
  });
});

test("a table's phone hears of its own table, the bell and the status, and nothing else", async () => {
  const { league, game } = await night(12);
  const socket = await connect(league);
  const [phone, television] = [", onlyTable: 2", ""].map(
    (table) =>
      new Watcher(
        socket,
        `subscription { gameUpdated(gameId: "${game.id}"${table}) { version status
          ... on BuncoGame { bellHasRung tables { number } } } }`,
      ),
  );
  await phone.reaches(0);
  for (const [table, dice] of [
    [3, "123"],
    [2, "123"],
    [1, "123"],
    [1, "111"],
    [3, "123"],
  ]) {
    await television.reaches((await game.roll(dice, { table })).game.version);
  }
  await game.move("abandonGame");
  await phone.reaches(6);
  expect(phone.games).toMatchObject([
    { version: 0, tables: [{ number: 2 }] },
    { version: 2, bellHasRung: false },
    { version: 4, bellHasRung: true },
    { version: 6, status: "ABANDONED" },
  ]);
});

test("a table's phone hears of each correction to a game that is over", async () => {
  const league = await rollbook.league(names(8));
  const game = await league.bunco({ rules: { preset: "CLUB", fuzzyDieEarnsWin: true } });
  const cards = league.idsOf().map((playerId) => ({ playerId, wins: 3 }));
  await game.move("enterBuncoCards", { cards, acceptDiscrepancy: true });
  const phone = new Watcher(
    await connect(league),
    `subscription { gameUpdated(gameId: "${game.id}", onlyTable: 2) { version winners { name } } }`,
  );
  expect((await phone.reaches(1)).winners).toHaveLength(8);
  await game.move("correctFuzzyDie", { playerId: league.ids.P1 });

  expect((await phone.reaches(2)).winners).toEqual([{ name: "P1" }]);
});

test("a league saves a timer and the fuzzy die's faces", async () => {
  const league = await rollbook.league(names(4));
  const buncoRules = { preset: "CLUB", bell: "TIMER", timerSeconds: 120, fuzzyDieRoll: [2, 4, 6] };
  await league.rest("PATCH", league.path, { buncoRules });
  const game = await league.bunco();
  await game.roll("642", { madeAt: "2026-03-05T19:30:00Z" });
  expect(await game.get()).toMatchObject({
    bellRingsAt: "2026-03-05T19:32:00.000Z",
    fuzzyDieRoll: [2, 4, 6],
    fuzzyDieHolder: { name: "P1" },
    tables: [{ canClose: true }],
  });
  const own = await league.bunco({ fuzzyDieRoll: [1, 2, 3] });
  expect((await own.get()).fuzzyDieRoll).toEqual([1, 2, 3]);
});

test("house rules that were stored without the newer settings take their defaults", async () => {
  const league = await rollbook.league(names(5));
  await league.rest("PATCH", league.path, { buncoRules: { preset: "CLUB", wipeOut: true } });
  await rollbook.database.sql(
    `UPDATE "League" SET "buncoRules" = "buncoRules" - 'fixedTables' - 'countWipeOuts' WHERE id = $1::uuid`,
    [league.id],
  );
  const game = await league.bunco({ playerIds: league.idsOf().slice(0, 4) });
  await game.move("joinGame", { playerId: league.ids.P5 });
  const { tableCount, scorecards } = await game.get();
  expect([tableCount, scorecards[0].wipeOuts]).toEqual([2, 0]);
});
