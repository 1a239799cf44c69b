import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, test } from "@jest/globals";
import { openDatabase } from "../../src/database/open.ts";
import { upkeep } from "../../src/database/upkeep.ts";
import { CLI, scratchFolder } from "../support/process.ts";

// A first start is slow, so these tests follow one data folder through its life, in order.
const dataDir = scratchFolder();
const children: ChildProcess[] = [];
let acknowledged = 0;

afterAll(() => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(dataDir, { recursive: true, force: true });
});

function startWriter(...args: string[]) {
  const child = spawn(
    process.execPath,
    ["--import", "tsx", "test/database/writer.ts", dataDir, ...args],
    { stdio: ["ignore", "pipe", "inherit"] },
  );
  children.push(child);
  const closed = once(child, "close");
  const reports: { number?: number; syncs?: number }[] = [];
  createInterface(child.stdout).on("line", (line) => {
    const report = JSON.parse(line);
    reports.push(report);
    acknowledged = report.number ?? acknowledged;
  });
  return {
    reports,
    closed,
    async until(condition: () => boolean) {
      while (!condition()) {
        expect(child.exitCode).toBeNull();
        await sleep(2);
      }
    },
    async kill() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}

async function expectNothingLost() {
  const database = await openDatabase({ dataDir });
  const leagues = await database.prisma.league.findMany().finally(() => database.close());
  const numbers = leagues.map(({ name }) => Number(name)).sort((a, b) => a - b);
  expect(numbers).toEqual(numbers.map((_, index) => index + 1));
  // The write under way may have been committed without being acknowledged.
  expect([acknowledged, acknowledged + 1]).toContain(numbers.length);
}

test("a kill during the first start leaves no half of a database", async () => {
  const writer = startWriter();
  await writer.until(() => existsSync(join(dataDir, "database.new/base")));
  await writer.kill();
  expect(readdirSync(dataDir).sort()).toEqual(["database.new", "lock"]);
});

test("the next start syncs every commit, and keeps a second process out", async () => {
  const writer = startWriter();
  await writer.until(() => writer.reports.length >= 50);
  await expect(openDatabase({ dataDir })).rejects.toThrow(
    `The data folder ${dataDir} is in use by another Rollbook process.`,
  );
  const verify = spawnSync(process.execPath, [CLI, "verify"], {
    env: { ...process.env, DATABASE_URL: "", ROLLBOOK_DATA_DIR: dataDir },
  });
  expect(String(verify.stderr)).toContain("To go through it, use --url.");
  await writer.kill();
  expect(writer.reports.filter(({ syncs }) => !syncs)).toEqual([]);
  expect(readdirSync(dataDir).sort()).toEqual(["database", "lock"]);
});

test("a kill releases the lock and loses no acknowledged write", expectNothingLost);

test.each(["PG_VERSION", "pg_notify"])(
  "a database without its %s is refused, and loses nothing",
  async (name) => {
    const folder = join(dataDir, "database");
    renameSync(join(folder, name), join(dataDir, name));
    const verify = spawnSync(process.execPath, [CLI, "verify"], {
      env: { ...process.env, DATABASE_URL: "", ROLLBOOK_DATA_DIR: dataDir },
    });
    renameSync(join(dataDir, name), join(folder, name));

    expect(verify.status).toBe(1);
    expect(String(verify.stderr)).toContain(`The database in ${folder} did not open`);
    await expectNothingLost();
  },
);

test("a failing disk is reported, and the database restarts once it works", async () => {
  const writer = startWriter("3");
  expect(await writer.closed).toEqual([0, null]);
  expect(writer.reports.slice(3)).toEqual([
    { isUnavailable: true },
    { isUnavailable: true },
    { number: acknowledged },
  ]);
  await expectNothingLost();
});

test("upkeep reclaims dead rows and shortens the log that a recovery would replay", async () => {
  const database = await openDatabase({ dataDir });
  await database.pool.query("CREATE TABLE churn AS SELECT generate_series(1, 20000)");
  await database.pool.query("DELETE FROM churn");
  await sleep(1_100); // PostgreSQL updates its statistics at most once a second.
  await database.pool.query("SELECT");
  await upkeep(database.pool);
  const { rows } = await database.pool.query(`
    SELECT pg_relation_size('churn')::int AS size, pg_current_wal_lsn() - redo_lsn < 1000 AS short
    FROM pg_control_checkpoint()`);
  await database.close();
  expect(rows).toEqual([{ size: 0, short: true }]);
});
