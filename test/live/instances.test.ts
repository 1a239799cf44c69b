import { randomUUID } from "node:crypto";
import { expect, jest, test } from "@jest/globals";
import { dice } from "../support/client.ts";
import { describeOnPostgres } from "../support/database.ts";
import { useRollbook } from "../support/rollbook.ts";
import { followLeague, until, watch } from "./watcher.ts";

const LISTENERS = `
  FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'`;

describeOnPostgres("a subscriber on a second instance (needs TEST_DATABASE_URL)", () => {
  const rollbook = useRollbook();
  const sql = (text, ...values) => rollbook.database.sql(text, values);

  async function watchedElsewhere(selection?) {
    const league = await rollbook.league("Ann Bea");
    const game = await league.bunco();
    const watcher = await watch((await rollbook.another()).as(league.key), game, selection);
    await watcher.reaches(0);
    return { league, game, watcher };
  }

  test("sees a game through to its end, played alternately by REST and GraphQL", async () => {
    const { league, game, watcher } = await watchedElsewhere("status winners { name }");
    const rolls = "114 345 111 222 333 444 123 555 666".split(" ");
    for (const [index, roll] of rolls.entries()) {
      const headers = { "idempotency-key": randomUUID() };
      if (index % 2 === 0) await game.roll(roll);
      else await league.post(`/v1/games/${game.id}/rolls`, { dice: dice(roll) }, headers);
      await watcher.reaches(index + 1);
    }

    expect(watcher.versions).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    expect(watcher.games.at(-1)).toMatchObject({ status: "FINISHED", winners: [{ name: "Ann" }] });
  });

  test("misses nothing when its instance stops listening, and listens again", async () => {
    await until(async () => (await sql(`SELECT pid ${LISTENERS}`)).length === 0);
    const { game, watcher } = await watchedElsewhere();
    await until(async () => (await sql(`SELECT pg_terminate_backend(pid) ${LISTENERS}`)).length);
    await game.roll("123");

    expect(await watcher.reaches(1)).toEqual({ version: 1 });
    await until(async () => (await sql(`SELECT pid ${LISTENERS}`)).length === 1);
  });

  test("follows a league, whose changes the database announces only while it is watched", async () => {
    const league = await rollbook.league();
    const listener = await rollbook.database.pool.connect();
    const heard = [];
    listener.on("notification", ({ payload }) => heard.push(payload));
    await listener.query("LISTEN rollbook_league_changed");
    await league.add("Cat");
    const follower = await followLeague((await rollbook.another()).as(league.key), league);
    const WATCHED = `SELECT FROM "League" WHERE id = $1::uuid AND "watchedUntil" IS NOT NULL`;
    await until(async () => (await sql(WATCHED, league.id)).length === 1);
    await league.add("Dot Eve");
    await follower.reaches(6);
    await listener.query("SELECT").finally(() => listener.release(true));

    expect(follower.changes.map(({ number }) => number)).toEqual([5, 6]);
    expect(heard).toEqual([league.id]);
  });

  test("gets a move that nobody announced, and its game is marked as watched again", async () => {
    const { game, watcher } = await watchedElsewhere();
    const WATCHED = `SELECT FROM "Game" WHERE id = $1::uuid AND "watchedUntil" IS NOT NULL`;
    const isWatched = async () => (await sql(WATCHED, game.id)).length === 1;
    await until(isWatched);
    await sql(`UPDATE "Game" SET "watchedUntil" = NULL WHERE id = $1::uuid`, game.id);
    await game.roll("123");

    expect(await watcher.reaches(1)).toEqual({ version: 1 });
    await until(isWatched);
  });

  test("learns of a revoked key without a move, though another instance keeps the game watched", async () => {
    const league = await rollbook.league();
    const [game, viewer] = [await league.bunco(), await league.keyFor("VIEWER")];
    await sql(`UPDATE "Game" SET "watchedUntil" = '2999-01-01' WHERE id = $1::uuid`, game.id);
    const watcher = await watch((await rollbook.another()).as(viewer.key), game);
    await watcher.reaches(0);
    await game.roll("123");
    await watcher.reaches(1);
    await league.mutate("revokeAccessKey", { id: viewer.keyId });
    const { now } = Date;
    const later = jest.spyOn(Date, "now").mockImplementation(() => now() + 15_000);

    const refusal = await watcher.refusal().finally(() => later.mockRestore());
    expect(refusal).toMatchObject({ code: "UNAUTHENTICATED" });
  });
});
