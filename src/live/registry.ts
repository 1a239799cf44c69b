import { randomUUID } from "node:crypto";
import type { Topic } from "../core/context.ts";
import type { Credential } from "../core/credential.ts";
import { mapValues } from "../core/plain.ts";
import { type Database, NOW, type Sql } from "../database/database.ts";
import { column, statement } from "../database/statement.ts";
import type { Session, Subscription } from "./subscriber.ts";
import { TOPIC_TABLES, watch } from "./watch.ts";

// Where Lambda keeps what the local server keeps in memory. Whatever a subscriber waits for is plain
// SQL, so that a cold start need not load Prisma first.

/** API Gateway closes every connection after two hours. */
const LIFETIME_SECONDS = 2 * 60 * 60;
/** Longer than API Gateway waits for a function, so nothing that an ending overtook is still under way. */
const ENDING_MS = 60_000;

/** SQL that holds if the row `s` is an ending. It has no topic, and its stamp is when it arrived. */
const IS_ENDING = `coalesce(s."gameId", s."leagueId") IS NULL`;

export interface Registered extends Subscription {
  connectionId: string;
  credential: Credential | undefined;
}

const insertConnection = statement(
  `WITH expired AS (
     DELETE FROM "LiveConnection" WHERE id IN (
       SELECT id FROM "LiveConnection" WHERE "expiresAt" < ${NOW} FOR UPDATE SKIP LOCKED))
   INSERT INTO "LiveConnection" (id, "keyHash", "expiresAt")
   VALUES ($1, $2, ${NOW} + make_interval(secs => $3)) ON CONFLICT DO NOTHING RETURNING id`,
  { id: column.text },
);

/** Says false if the connection is already known. Also deletes those that ended without notice. */
export async function addConnection(
  sql: Sql,
  id: string,
  credential: Credential | undefined,
): Promise<boolean> {
  return (await insertConnection(sql, id, credential ?? null, LIFETIME_SECONDS)).length > 0;
}

/** Fails unless a connection could be added now. The row has expired, so the next one deletes it. */
export async function requireWritable(sql: Sql): Promise<void> {
  await insertConnection(sql, randomUUID(), null, 0);
}

const selectConnection = statement(
  `SELECT "keyHash" AS credential, (
     SELECT coalesce(json_agg(json_build_object('id', id, 'request', request)), '[]')
     FROM "LiveSubscription" s WHERE "connectionId" = $1 AND NOT ${IS_ENDING}) AS subscriptions
   FROM "LiveConnection" WHERE id = $1`,
  { credential: column.text, subscriptions: column.json<{ id: string; request: string }[]>() },
);

export async function readConnection(sql: Sql, id: string): Promise<Session | undefined> {
  const [connection] = await selectConnection(sql, id);
  return (
    connection && {
      credential: connection.credential ?? undefined,
      subscriptions: connection.subscriptions.map(unpacked),
    }
  );
}

export async function removeConnection({ prisma }: Database, id: string): Promise<void> {
  await prisma.liveConnection.deleteMany({ where: { id } });
}

const insertSubscription = mapValues(TOPIC_TABLES, (_, kind) =>
  statement(
    `INSERT INTO "LiveSubscription" AS s ("connectionId", id, "${kind}Id", request, stamp)
     SELECT id, $2, $3::uuid, $4, $5 FROM "LiveConnection" WHERE id = $1 FOR KEY SHARE
     ON CONFLICT ("connectionId", id) DO UPDATE SET "${kind}Id" = $3::uuid, request = $4, stamp = $5
     WHERE CASE WHEN ${IS_ENDING} THEN s.stamp::bigint <= $6::bigint END RETURNING id`,
    { id: column.text },
  ),
);

/**
 * Says false if the client has already ended it. The row is stored before the topic is watched, so
 * that whoever announces a change finds it.
 */
export async function addSubscription(
  sql: Sql,
  connectionId: string,
  { id, topic, request, cost, onlyTable, sentRevision }: Subscription,
  arrivedAt: number,
): Promise<boolean> {
  const stored = JSON.stringify({ ...JSON.parse(request), cost, onlyTable });
  const values = [connectionId, id, topic.id, stored, sentRevision, arrivedAt];
  const isAdded = (await insertSubscription[topic.kind](sql, ...values)).length > 0;
  if (isAdded) await watch(sql, topic, LIFETIME_SECONDS);
  return isAdded;
}

/** A subscription's cost and table are stored inside its request. */
function unpacked<Row extends { request: string }>(
  row: Row,
): Row & Pick<Subscription, "cost" | "onlyTable"> {
  const { cost = 0, onlyTable } = JSON.parse(row.request);
  return { ...row, cost, onlyTable };
}

/** Takes the ids of the connection and the subscription. The client may use the second again at once. */
export const removeSubscription = statement(
  `DELETE FROM "LiveSubscription" WHERE "connectionId" = $1 AND id = $2`,
);

const insertEnding = statement(
  `WITH expired AS (
     DELETE FROM "LiveSubscription" WHERE "connectionId" = $1 AND id IN (
       SELECT id FROM "LiveSubscription" s WHERE "connectionId" = $1 AND id <> $2
         AND CASE WHEN ${IS_ENDING} THEN s.stamp::bigint < $4::bigint END FOR UPDATE SKIP LOCKED))
   INSERT INTO "LiveSubscription" ("connectionId", id, request, stamp)
   SELECT id, $2, '', $3 FROM "LiveConnection" WHERE id = $1 FOR KEY SHARE
   ON CONFLICT ("connectionId", id) DO UPDATE SET "gameId" = NULL, "leagueId" = NULL, request = '', stamp = $3`,
);

/**
 * A connection's messages are handled side by side, so a client's `complete` can overtake its
 * subscription. It therefore leaves an ending, which only a later subscription replaces.
 */
export async function endSubscription(
  sql: Sql,
  connectionId: string,
  id: string,
  arrivedAt: number,
): Promise<void> {
  await insertEnding(sql, connectionId, id, String(arrivedAt), arrivedAt - ENDING_MS);
}

const SUBSCRIPTION_COLUMNS = {
  connectionId: column.text,
  id: column.text,
  topic: column.json<Topic>(),
  request: column.text,
  sentRevision: column.text,
  credential: column.text,
};

const SELECT_SUBSCRIPTIONS = `
  SELECT s."connectionId", s.id, s.request, s.stamp AS "sentRevision", c."keyHash" AS credential,
    CASE WHEN s."gameId" IS NULL THEN json_build_object('kind', 'league', 'id', s."leagueId")
      ELSE json_build_object('kind', 'game', 'id', s."gameId") END AS topic
  FROM "LiveSubscription" s JOIN "LiveConnection" c ON c.id = s."connectionId"
  WHERE c."expiresAt" > ${NOW} AND NOT ${IS_ENDING}`;

const selectSubscriptionsBy = {
  ...mapValues(TOPIC_TABLES, (_, kind) =>
    statement(`${SELECT_SUBSCRIPTIONS} AND s."${kind}Id" = $1`, SUBSCRIPTION_COLUMNS),
  ),
  connection: statement(`${SELECT_SUBSCRIPTIONS} AND c.id = $1`, SUBSCRIPTION_COLUMNS),
};

export async function readSubscriptions(
  sql: Sql,
  by: keyof typeof selectSubscriptionsBy,
  id: string,
): Promise<Registered[]> {
  const rows = await selectSubscriptionsBy[by](sql, id);
  return rows.map((row) => ({ ...unpacked(row), credential: row.credential ?? undefined }));
}

const updateSentRevisions = statement(
  `UPDATE "LiveSubscription" s SET stamp = sent."sentRevision"
   FROM (
     SELECT "connectionId", id, given."sentRevision"
     FROM json_to_recordset($1::json) AS given("connectionId" text, id text, "sentRevision" text)
     JOIN "LiveSubscription" held USING ("connectionId", id)
     WHERE coalesce(held."gameId", held."leagueId") = $2::uuid FOR UPDATE OF held SKIP LOCKED
   ) sent
   WHERE (s."connectionId", s.id) = (sent."connectionId", sent.id)`,
);

/**
 * A row that another publisher holds is skipped: at worst, its subscriber is sent something twice.
 * So is one whose id the client has since used for another topic.
 */
export async function saveSentRevisions(
  sql: Sql,
  topic: Topic,
  sent: readonly Registered[],
): Promise<void> {
  const rows = JSON.stringify(sent, ["connectionId", "id", "sentRevision"]);
  await updateSentRevisions(sql, rows, topic.id);
}

// Someone who subscribes meanwhile changes `watchedUntil`, so the update then matches nothing.
const endWatch = mapValues(TOPIC_TABLES, (table, kind) =>
  statement(
    `UPDATE ${table} t SET "watchedUntil" = NULL FROM ${table} seen
     WHERE t.id = $1::uuid AND seen.id = $1::uuid AND t."watchedUntil" = seen."watchedUntil"
       AND NOT EXISTS (
         SELECT FROM "LiveSubscription" s JOIN "LiveConnection" c ON c.id = s."connectionId"
         WHERE s."${kind}Id" = $1::uuid AND c."expiresAt" > ${NOW})`,
  ),
);

/** Stops a topic's announcements, unless it has subscribers. */
export async function stopWatching(sql: Sql, { kind, id }: Topic): Promise<void> {
  await endWatch[kind](sql, id);
}
