import { createHash } from "node:crypto";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "@jest/globals";
import type { Database } from "../../src/database/database.ts";
import { migrate } from "../../src/database/migrate.ts";
import { readMigrations } from "../../src/database/migrations.ts";
import { connectPostgres } from "../../src/database/postgres.ts";
import {
  createEmptyPostgres,
  createTestDatabase,
  describeOnPostgres,
} from "../support/database.ts";
import { scratchFolder } from "../support/process.ts";

let database: Database;
let drop: () => Promise<void>;
let folder: string;

beforeAll(async () => {
  ({ database, drop } = await createTestDatabase());
});
afterAll(() => drop());
beforeEach(() => {
  folder = scratchFolder();
  cpSync("prisma/migrations", folder, { recursive: true });
});
afterEach(async () => {
  rmSync(folder, { recursive: true });
  await database.pool.query(`
    DROP TABLE IF EXISTS extra;
    DELETE FROM _prisma_migrations WHERE migration_name LIKE '9%'`);
});

const CREATE = "CREATE TABLE extra ();\n";

function write(name: string, sql: string) {
  mkdirSync(join(folder, name), { recursive: true });
  writeFileSync(join(folder, name, "migration.sql"), sql);
}

test("applies what is pending, in order and once, and records it as Prisma does", async () => {
  write("9002_widen", "ALTER TABLE extra ADD n int");
  write("9001_create", CREATE);
  expect(await migrate(database, folder)).toEqual(["9001_create", "9002_widen"]);
  expect(await migrate(database, folder)).toEqual([]);
  expect(
    await database.sql("SELECT checksum FROM _prisma_migrations WHERE migration_name = $1", [
      "9001_create",
    ]),
  ).toEqual([{ checksum: createHash("sha256").update(CREATE).digest("hex") }]);
});

test("a failing migration undoes those applied with it", async () => {
  write("9001_create", CREATE);
  write("9002_broken", "SELECT 1 / 0");
  await expect(migrate(database, folder)).rejects.toThrow(
    "Migration 9002_broken failed, and nothing was changed: division by zero",
  );
  write("9002_broken", "SELECT 1");
  expect(await migrate(database, folder)).toEqual(["9001_create", "9002_broken"]);
});

test("refuses an edited migration, though not for its line endings", async () => {
  write("9001_create", CREATE);
  await migrate(database, folder);
  write("9001_create", CREATE.replace("\n", "\r\n"));
  expect(await migrate(database, folder)).toEqual([]);
  write("9001_create", "CREATE TABLE other ();");
  await expect(migrate(database, folder)).rejects.toThrow("9001_create was changed after");
});

test("refuses a database that is newer than the program", async () => {
  write("9001_create", CREATE);
  await migrate(database, folder);
  await expect(migrate(database)).rejects.toThrow(
    "The database is newer than this program: it has migration 9001_create.",
  );
});

test("refuses a migration that Prisma's own command left unfinished", async () => {
  write("9001_create", CREATE);
  await migrate(database, folder);
  await database.pool.query(
    "UPDATE _prisma_migrations SET finished_at = NULL WHERE migration_name = '9001_create'",
  );
  await expect(migrate(database, folder)).rejects.toThrow("9001_create was left unfinished");
});

describeOnPostgres("on a server", () => {
  test("instances that start together apply each migration once", async () => {
    const empty = await createEmptyPostgres();
    const instances = [1, 2, 3, 4].map(() => connectPostgres(empty.url));
    try {
      const applied = await Promise.all(instances.map((instance) => migrate(instance)));
      expect(applied.flat()).toEqual(readMigrations().map(({ name }) => name));
    } finally {
      await Promise.all(instances.map((instance) => instance.close()));
      await empty.drop();
    }
  });
});
