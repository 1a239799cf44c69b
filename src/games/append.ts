import { NOW, type Sql } from "../database/database.ts";
import type { Decision } from "./decide.ts";
import { sheetRows } from "./derived-rows.ts";
import { moveRow } from "./logged-move.ts";

/** The PostgreSQL channel that carries the id of each watched game that changes. */
export const GAME_CHANNEL = "rollbook_game_changed";

// The update holds only if all that the decision rested on is still true: the version, the key, the
// players, and that no move was sent before. Every insert hangs on it, so it is all or nothing.
const UPDATE_GAME = `
  UPDATE "Game" SET version = $3, snapshot = $4::json, status = $5::"GameStatus",
    "playedAt" = $6::timestamp, "endedAt" = $7::timestamp
  WHERE id = $1::uuid AND version = $2
    AND EXISTS (SELECT FROM "AccessKey" WHERE id = $8::uuid AND "revokedAt" IS NULL)
    AND EXISTS (SELECT FROM "League" WHERE id = "Game"."leagueId" AND revision = $9::uuid)
    AND NOT EXISTS (
      SELECT FROM json_array_elements_text($10::json) AS sent
      WHERE (SELECT true FROM "Move" WHERE "gameId" = $1::uuid AND "idempotencyKey" = sent)
    )
  RETURNING id, coalesce("watchedUntil" > ${NOW}, false) AS watched`;
const UPDATE_VALUES = 10;

/**
 * The one way that moves are stored: with their rounds or turns, in a single statement.
 * Gives nothing if the game had moved on, and otherwise says whether anyone is watching it.
 */
export async function append(
  sql: Sql,
  decision: Decision,
): Promise<{ watched: boolean } | undefined> {
  const { before, after, key, book, newMoves, linesAdded } = decision;
  const values = [
    after.id,
    before.snapshot.version,
    after.snapshot.version,
    JSON.stringify(after.snapshot),
    book.status,
    after.snapshot.playedAt,
    after.endedAt === null ? null : new Date(after.endedAt).toISOString(),
    key.id,
    after.revision,
    JSON.stringify(newMoves.flatMap(({ idempotencyKey }) => idempotencyKey ?? [])),
  ];
  const rowsByTable = {
    Move: newMoves.map((move) => moveRow(after.id, move)),
    Participant: after.players.slice(before.players.length).map(({ id }, index) => ({
      gameId: after.id,
      number: before.players.length + index,
      playerId: id,
    })),
    ...sheetRows(after.id, linesAdded),
  };
  const inserts = Object.entries(rowsByTable).filter(([, rows]) => rows.length > 0);
  const [outcome] = await sql<{ watched: boolean }>(statementFor(inserts.map(([table]) => table)), [
    ...values,
    ...inserts.map(([, rows]) => JSON.stringify(rows)),
  ]);
  return outcome;
}

const statements = new Map<string, string>();

/** Each table's rows travel as one JSON value, after the update's own. */
function statementFor(tables: readonly string[]): string {
  const name = tables.join();
  let statement = statements.get(name);
  if (statement === undefined) {
    const inserts = tables.map(
      (table, index) => `, "new${table}" AS (
        INSERT INTO "${table}" SELECT r.*
        FROM game, json_populate_recordset(null::"${table}", $${UPDATE_VALUES + index + 1}::json) r)`,
    );
    statement = `WITH game AS (${UPDATE_GAME})${inserts.join("")}
      SELECT watched, CASE WHEN watched THEN pg_notify('${GAME_CHANNEL}', id::text)::text END FROM game`;
    statements.set(name, statement);
  }
  return statement;
}
