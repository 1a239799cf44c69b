import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { reservePort } from "../../scripts/ports.ts";
import { testLeagueUpdates } from "../live/league-promises.ts";
import { testSignedInUpdates } from "../live/people-promises.ts";
import { testLiveUpdates } from "../live/promises.ts";
import { connect, followOn, until, watch, watchOn } from "../live/watcher.ts";
import { createTestDatabase, describeOnPostgres, type TestDatabase } from "../support/database.ts";
import { Issuer } from "../support/issuer.ts";
import { ROOT } from "../support/process.ts";
import { useProvider } from "../support/provider.ts";
import { Instance, OPERATOR_KEY } from "../support/rollbook.ts";
import { exactChances, SHORT_GAME } from "../support/solver.ts";
import { awsAt, SERVERLESS, serve } from "./functions.ts";

describeOnPostgres("under serverless-offline (needs TEST_DATABASE_URL)", () => {
  const issuer = useProvider(new Issuer());
  const rollbook = Object.assign(new Instance(), { issuer });
  let testDatabase: TestDatabase;
  let stop = async () => {};
  let output = "";
  const sql = (text, ...values) => testDatabase.database.sql(text, values);

  beforeAll(async () => {
    testDatabase = await createTestDatabase();
    rollbook.database = testDatabase.database;
    const [http, socket, lambda] = await Promise.all(Array.from({ length: 3 }, reservePort));
    const flags = `--host 127.0.0.1 --httpPort ${http} --websocketPort ${socket} --lambdaPort ${lambda}`;
    const env = {
      ...awsAt(await serve(() => ({ status: 400 }))),
      PATH: process.env.PATH,
      DATABASE_URL: testDatabase.url,
      ROLLBOOK_OPERATOR_KEY: OPERATOR_KEY,
      ...issuer.environment,
    };
    const args = [SERVERLESS, "offline", "start", ...flags.split(" ")];
    const offline = spawn(process.execPath, args, { cwd: ROOT, env });
    const exited = once(offline, "exit");
    stop = () => offline.kill("SIGKILL") && exited;
    for (const stream of [offline.stdout, offline.stderr]) {
      stream.on("data", (text) => (output += text));
    }
    await until(() => offline.exitCode !== null || output.includes("Server ready"));
    expect(output).toContain("Server ready");
    rollbook.url = `http://127.0.0.1:${http}`;
  });
  afterAll(async () => {
    await stop();
    await testDatabase.drop();
    expect(output).not.toMatch(/rb_|.*"level":"error".*/);
  });

  testLiveUpdates(rollbook);
  testSignedInUpdates(rollbook);
  testLeagueUpdates(rollbook);

  test("new Farkle rules are solved by their own function", async () => {
    const game = await (await rollbook.league()).farkle({ rules: SHORT_GAME });
    expect(await exactChances(game)).toHaveLength(2);
  });

  test("a message that overtakes a subscription's first skips no change", async () => {
    const league = await rollbook.league();
    const { endCursor: after } = (await league.get(`${league.path}/changes`)).pageInfo;
    await league.add(Array.from({ length: 201 }, (_, index) => `P${index}`).join(" "));
    // The first message waits for the league's lock, and a ping does not.
    const holder = await testDatabase.database.pool.connect();
    await holder.query("BEGIN");
    await holder.query(`SELECT FROM "League" WHERE id = $1 FOR NO KEY UPDATE`, [league.id]);
    const sockets = [];
    const socket = await connect(league, { on: { opened: (opened) => sockets.push(opened) } });
    const follower = followOn(socket, league, { after });
    const REGISTERED = `SELECT FROM "LiveSubscription" WHERE "leagueId" = $1::uuid`;
    await until(async () => (await sql(REGISTERED, league.id)).length === 1);
    sockets[0].send('{"type":"ping"}');
    await follower.reaches(204).finally(() => holder.release(true));

    expect(follower.changes.map(({ number }) => number)).toEqual(
      Array.from({ length: 201 }, (_, index) => index + 4),
    );
  });

  test("a ping brings what a lost announcement left behind", async () => {
    const league = await rollbook.league();
    const game = await league.bunco();
    const sockets = [];
    const socket = await connect(league, { on: { opened: (opened) => sockets.push(opened) } });
    const watcher = watchOn(socket, game.id);
    await watcher.reaches(0);
    await sql(`UPDATE "Game" SET "watchedUntil" = NULL WHERE id = $1::uuid`, game.id);
    await game.roll("123");
    sockets[0].send('{"type":"ping"}');

    expect(await watcher.reaches(1)).toEqual({ version: 1 });
  });

  test("a connection that vanished is forgotten, and its game is no longer watched", async () => {
    const league = await rollbook.league();
    const game = await league.bunco();
    await (await watch(league, game)).reaches(0);
    await sql(
      `UPDATE "LiveConnection" SET id = 'vanished'
       WHERE id = (SELECT "connectionId" FROM "LiveSubscription" WHERE "gameId" = $1::uuid)`,
      game.id,
    );
    const count = async (text, ...values) => (await sql(text, ...values)).length;

    await game.roll("123");
    await until(async () => !(await count(`SELECT FROM "LiveConnection" WHERE id = 'vanished'`)));
    await game.roll("123");
    const UNWATCHED = `SELECT FROM "Game" WHERE id = $1::uuid AND "watchedUntil" IS NULL`;
    await until(() => count(UNWATCHED, game.id));
    expect(await game.query("version")).toEqual({ version: 2 });
  });
});
