import { NOW, type Sql } from "../database/database.ts";
import type { StoredGame } from "../games/stored-game.ts";

/** A game reads differently after a move, and after a change to one of its league's players. */
export function stampOf({ snapshot, revision }: StoredGame): string {
  return `${snapshot.version} ${revision}`;
}

/** The same, for SQL in which the game is `g`. */
const STAMP = `g.version || ' ' || (SELECT revision FROM "League" WHERE id = g."leagueId")`;

/**
 * Has moves in the game announced for a while. This waits for a move that is being stored, so each
 * move is either announced or seen by the next read. The time always changes, for `stopWatching`.
 */
export async function watch(sql: Sql, gameId: string, seconds: number): Promise<void> {
  await sql(
    `UPDATE "Game"
     SET "watchedUntil" = greatest("watchedUntil" + interval '1 ms', ${NOW} + make_interval(secs => $2))
     WHERE id = $1::uuid`,
    [gameId, seconds],
  );
}

export interface Pulse {
  gameId: string;
  stamp: string;
  secondsWatched: number;
}

/** Leaves out games that no longer exist. */
export function readPulses(sql: Sql, gameIds: readonly string[]): Promise<Pulse[]> {
  return sql(
    `SELECT g.id AS "gameId", ${STAMP} AS stamp,
       coalesce(extract(epoch FROM g."watchedUntil" - (${NOW})), 0)::float8 AS "secondsWatched"
     FROM "Game" g WHERE g.id = ANY($1::uuid[])`,
    [gameIds],
  );
}

export interface Audience {
  /** Null once the game is deleted. */
  stamp: string | null;
  /** By a key's hash, its league and role, which decide all that it may see. A revoked key has none. */
  rights: Record<string, string> | null;
}

export async function readAudience(
  sql: Sql,
  gameId: string,
  keyHashes: readonly string[],
): Promise<Audience> {
  const [audience] = await sql<Audience>(
    `SELECT (SELECT ${STAMP} FROM "Game" g WHERE g.id = $1::uuid) AS stamp,
       (SELECT json_object_agg("secretHash", "leagueId" || ' ' || role) FROM "AccessKey"
        WHERE "secretHash" = ANY($2::text[]) AND "revokedAt" IS NULL) AS rights`,
    [gameId, keyHashes],
  );
  return audience as Audience;
}
