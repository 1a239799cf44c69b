import { NOW, type Sql } from "../database/database.ts";
import type { Subscription } from "./subscriber.ts";
import { watch } from "./watch.ts";

// Where Lambda keeps what the local server keeps in memory. Plain SQL spares a cold start Prisma's compiler.

/** API Gateway closes every connection after two hours. */
const LIFETIME_SECONDS = 2 * 60 * 60;

export interface Registered extends Subscription {
  connectionId: string;
  keyHash: string | null;
}

/** Says false if the connection is already known. Also forgets those that ended without a word. */
export async function addConnection(
  sql: Sql,
  id: string,
  keyHash: string | undefined,
): Promise<boolean> {
  const added = await sql(
    `WITH expired AS (
       DELETE FROM "LiveConnection" WHERE id IN (
         SELECT id FROM "LiveConnection" WHERE "expiresAt" < ${NOW} FOR UPDATE SKIP LOCKED))
     INSERT INTO "LiveConnection" (id, "keyHash", "expiresAt")
     VALUES ($1, $2, ${NOW} + make_interval(secs => $3)) ON CONFLICT DO NOTHING RETURNING id`,
    [id, keyHash ?? null, LIFETIME_SECONDS],
  );
  return added.length > 0;
}

export async function readConnection(
  sql: Sql,
  id: string,
): Promise<{ keyHash: string | null; subscriptionIds: string[] } | undefined> {
  const [connection] = await sql<{ keyHash: string | null; subscriptionIds: string[] }>(
    `SELECT "keyHash",
       ARRAY(SELECT id FROM "LiveSubscription" WHERE "connectionId" = $1) AS "subscriptionIds"
     FROM "LiveConnection" WHERE id = $1`,
    [id],
  );
  return connection;
}

export async function removeConnection(sql: Sql, id: string): Promise<void> {
  await sql(`DELETE FROM "LiveConnection" WHERE id = $1`, [id]);
}

/** The row comes first, so that whoever announces a move finds it. */
export async function addSubscription(
  sql: Sql,
  connectionId: string,
  { id, gameId, request, stamp }: Subscription,
): Promise<void> {
  await sql(
    `INSERT INTO "LiveSubscription" ("connectionId", id, "gameId", request, stamp)
     SELECT id, $2, $3::uuid, $4, $5 FROM "LiveConnection" WHERE id = $1 FOR KEY SHARE
     ON CONFLICT DO NOTHING`,
    [connectionId, id, gameId, request, stamp],
  );
  await watch(sql, gameId, LIFETIME_SECONDS);
}

export async function removeSubscription(
  sql: Sql,
  connectionId: string,
  id: string,
): Promise<void> {
  await sql(`DELETE FROM "LiveSubscription" WHERE "connectionId" = $1 AND id = $2`, [
    connectionId,
    id,
  ]);
}

export function readSubscriptions(
  sql: Sql,
  by: "gameId" | "connectionId",
  id: string,
): Promise<Registered[]> {
  return sql(
    `SELECT s.*, c."keyHash" FROM "LiveSubscription" s JOIN "LiveConnection" c ON c.id = s."connectionId"
     WHERE s."${by}" = $1 AND c."expiresAt" > ${NOW}`,
    [id],
  );
}

/** A row that another publisher holds is skipped: at worst, its subscriber is sent a state twice. */
export async function saveStamps(
  sql: Sql,
  sent: readonly Pick<Registered, "connectionId" | "id" | "stamp">[],
): Promise<void> {
  await sql(
    `UPDATE "LiveSubscription" s SET stamp = sent.stamp
     FROM (
       SELECT sent.* FROM json_to_recordset($1::json) AS sent("connectionId" text, id text, stamp text)
       JOIN "LiveSubscription" held USING ("connectionId", id) FOR UPDATE OF held SKIP LOCKED
     ) sent
     WHERE (s."connectionId", s.id) = (sent."connectionId", sent.id)`,
    [JSON.stringify(sent, ["connectionId", "id", "stamp"])],
  );
}

/** If someone subscribes meanwhile, `watchedUntil` is no longer as it was seen, and stays. */
export async function stopWatching(sql: Sql, gameId: string): Promise<void> {
  await sql(
    `UPDATE "Game" g SET "watchedUntil" = NULL FROM "Game" seen
     WHERE g.id = $1::uuid AND seen.id = $1::uuid AND g."watchedUntil" = seen."watchedUntil"
       AND NOT EXISTS (
         SELECT FROM "LiveSubscription" s JOIN "LiveConnection" c ON c.id = s."connectionId"
         WHERE s."gameId" = $1::uuid AND c."expiresAt" > ${NOW})`,
    [gameId],
  );
}
