import type { Pool } from "pg";

const EVERY_MS = 60_000;

// Autovacuum's rule of thumb: fifty rows and a tenth of the table have changed.
const CHANGED_TABLES = `
  SELECT relid::regclass::text AS name FROM pg_stat_user_tables
  WHERE n_mod_since_analyze > 50 + n_live_tup / 10`;

/** Returns the function that stops it. */
export function scheduleUpkeep(pool: Pool): () => void {
  // A failure here loses nothing, and whatever caused it will show in the next request.
  const timer = setInterval(() => upkeep(pool).catch(() => {}), EVERY_MS).unref();
  return () => clearInterval(timer);
}

/** PGlite has no background workers: left alone, its log and dead rows only grow. */
export async function upkeep(pool: Pool): Promise<void> {
  const { rows } = await pool.query<{ name: string }>(CHANGED_TABLES);
  if (rows.length === 0) return;
  for (const { name } of rows) await pool.query(`VACUUM ANALYZE ${name}`);
  await pool.query("CHECKPOINT");
}
