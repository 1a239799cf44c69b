import { setTimeout as sleep } from "node:timers/promises";
import type { Pool, PoolClient } from "pg";
import type { Database } from "./database.ts";
import { mayBeStarting, reasonOf } from "./errors.ts";
import { type Migration, readMigrations } from "./migrations.ts";
import { longRunning, requestedSchema } from "./postgres.ts";
import { makeTablesPrivate } from "./privileges.ts";
import { ensureSchema } from "./schema.ts";

// A paused Aurora takes about 15 s to resume, and 30 s or more after a day's pause.
const LONGEST_START_MS = 60_000;
const RETRY_MS = 250;

// The lock and the table are Prisma's, so `prisma migrate deploy` waits for us, and shares our history.
const LOCK = "SELECT pg_advisory_xact_lock(72707369)";
export const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;
const READ_HISTORY = `
  SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS "isFinished"
  FROM _prisma_migrations WHERE rolled_back_at IS NULL`;
export const RECORD = `
  INSERT INTO _prisma_migrations (id, migration_name, checksum, finished_at, applied_steps_count)
  VALUES (gen_random_uuid(), $1, $2, clock_timestamp(), 1)`;

interface Applied {
  name: string;
  checksum: string;
  isFinished: boolean;
}

/** Applies all the pending migrations or none, and returns their names. */
export async function migrate(database: Database, migrationsDir?: string): Promise<string[]> {
  const migrations = readMigrations(migrationsDir);
  const client = await connectOnceStarted(longRunning(database).pool);
  try {
    // At a stricter level, an instance that waited for the lock would not see what the first one did.
    await client.query("BEGIN ISOLATION LEVEL READ COMMITTED");
    await client.query(LOCK);
    await ensureSchema(client, requestedSchema(database), migrations);
    await client.query(CREATE_HISTORY);
    const { rows: history } = await client.query<Applied>(READ_HISTORY);
    for (const applied of history) check(applied, migrations);
    const pending = migrations.filter(({ name }) => !history.some((row) => row.name === name));
    for (const migration of pending) await apply(client, migration);
    await makeTablesPrivate(client, migrations);
    await client.query("COMMIT");
    return pending.map(({ name }) => name);
  } finally {
    // Closing the connection rolls back whatever was not committed.
    client.release(true);
  }
}

async function connectOnceStarted(pool: Pool): Promise<PoolClient> {
  const deadline = Date.now() + LONGEST_START_MS;
  for (;;) {
    try {
      return await pool.connect();
    } catch (cause) {
      if (!mayBeStarting(cause) || Date.now() > deadline) {
        throw new Error(`Cannot connect to DATABASE_URL: ${reasonOf(cause as Error)}`, { cause });
      }
      await sleep(RETRY_MS);
    }
  }
}

function check({ name, checksum, isFinished }: Applied, migrations: Migration[]): void {
  const known = migrations.find((migration) => migration.name === name);
  if (!known) {
    throw new Error(
      `The database is newer than this program: it has migration ${name}. Upgrade Rollbook.`,
    );
  }
  if (known.checksum !== checksum) {
    throw new Error(
      `Migration ${name} was changed after it was applied. Restore it, and put the change in a new one.`,
    );
  }
  if (!isFinished) {
    throw new Error(
      `Migration ${name} was left unfinished. Settle it with prisma migrate resolve.`,
    );
  }
}

async function apply(client: PoolClient, { name, sql, checksum }: Migration): Promise<void> {
  await client.query(sql).catch((cause: Error) => {
    throw new Error(`Migration ${name} failed, and nothing was changed: ${cause.message}`, {
      cause,
    });
  });
  await client.query(RECORD, [name, checksum]);
}
