import { keyMayScore } from "../core/access.ts";
import type { Context } from "../core/context.ts";
import { mapValues } from "../core/plain.ts";
import { NOW, type Sql } from "../database/database.ts";
import { column, type Statement, statement } from "../database/statement.ts";
import { insertFromJson, type Table } from "../database/table.ts";
import { kinds } from "../kinds/index.ts";
import type { Snapshot } from "../rules/scorebook.ts";
import type { Decision } from "./decide.ts";
import { MOVE, moveRow, PARTICIPANT, participantRows, sheetRows } from "./tables.ts";

/** The PostgreSQL channel that carries the id of each watched game that changes. */
export const GAME_CHANNEL = "rollbook_game_changed";

export interface Outcome {
  isStored: boolean;
  /** Whether anyone is subscribed to the game. */
  isWatched: boolean;
  /** The game's present snapshot, if other moves came first. It is only good for another guess. */
  newerSnapshot: Snapshot | null;
}

export const NOT_STORED: Outcome = { isStored: false, isWatched: false, newerSnapshot: null };

// All that a decision rested on: the game's version, the key, the league's revision, and that its
// move was not sent before. One move is enough to check, since a batch is never decided on a guess.
const IS_UNCHANGED = `
  id = $2::uuid AND version = $3 AND ${keyMayScore("$4::uuid", "$2::uuid")}
  AND EXISTS (SELECT FROM "League" WHERE id = "Game"."leagueId" AND revision = $5::uuid)
  AND NOT EXISTS (SELECT FROM "Move" WHERE "gameId" = $2::uuid AND "idempotencyKey" = $6)`;

function groundsOf({ holder }: Context, { before, key, newMoves }: Decision): unknown[] {
  const { id, snapshot, revision } = before;
  return [holder, id, snapshot.version, key.id, revision, newMoves[0]?.idempotencyKey];
}

const selectUnchanged = statement(`SELECT id FROM "Game" WHERE ${IS_UNCHANGED} FOR NO KEY UPDATE`, {
  id: column.text,
});

/** Locks the game, unless it has moved on since the decision. */
export async function lockIfUnchanged(
  sql: Sql,
  context: Context,
  decision: Decision,
): Promise<boolean> {
  return (await selectUnchanged(sql, ...groundsOf(context, decision))).length > 0;
}

const UPDATE_GAME = `
  UPDATE "Game" SET version = $7, snapshot = $8::json, status = $9::"GameStatus",
    "playedAt" = $10::timestamp, "playedOn" = $11::date, "endedAt" = $12::timestamp, adjustments = $13
  WHERE ${IS_UNCHANGED}
  RETURNING CASE WHEN "watchedUntil" > ${NOW}
    THEN pg_notify('${GAME_CHANNEL}', id::text) IS NOT NULL ELSE false END AS watched`;

// Only an adjustment can bring in a player. Reading the whole game here would cost every move a
// fifth more, since PostgreSQL sets up each part of a statement whether or not it runs.
const SELECT_NEWER_SNAPSHOT = `
  SELECT false, false, snapshot FROM "Game"
  WHERE id = $2::uuid AND version > $3 AND adjustments = $15 AND "endedAt" IS NULL`;

/** Rows are inserted only if the update holds. They come as one JSON object, by table. */
function appendingTo(tables: readonly Table[]): Statement<Outcome> {
  const inserts = tables.map(
    (table) => `"new${table.name}" AS (
      ${insertFromJson(table, `($14::json->'${table.name}')`)} WHERE EXISTS (SELECT FROM game))`,
  );
  return statement(
    `WITH game AS (${UPDATE_GAME}), ${inserts.join(", ")}
     SELECT true AS "isStored", watched AS "isWatched", null::json AS "newerSnapshot" FROM game
     UNION ALL ${SELECT_NEWER_SNAPSHOT} LIMIT 1`,
    {
      isStored: column.boolean,
      isWatched: column.boolean,
      newerSnapshot: column.json<Snapshot | null>(),
    },
  );
}

// Most moves complete no round or turn and bring no player, so they get a shorter statement.
const appendMoves = appendingTo([MOVE]);
const appendWithSheet = mapValues(kinds, ({ sheet }) =>
  appendingTo([MOVE, PARTICIPANT, ...sheet.tables]),
);

/** The one way that moves are stored: with their rounds or turns, in a single statement. */
export async function append(sql: Sql, context: Context, decision: Decision): Promise<Outcome> {
  const { before, after, book, newMoves, linesAdded } = decision;
  const { id, setup, snapshot, endedAt } = after;
  const Move = newMoves.map((move) => moveRow(id, move));
  const Participant = participantRows(after, before.players.length);
  const [store, rows] =
    Participant.length + linesAdded.length === 0
      ? [appendMoves, { Move }]
      : [
          appendWithSheet[setup.kind],
          { Move, Participant, ...sheetRows(id, setup.kind, linesAdded) },
        ];
  const [outcome] = await store(
    sql,
    ...groundsOf(context, decision),
    snapshot.version,
    JSON.stringify(snapshot),
    book.status,
    after.playedAt,
    snapshot.playedOn ?? null,
    endedAt === null ? null : new Date(endedAt).toISOString(),
    after.adjustments,
    JSON.stringify(rows),
    before.adjustments,
  );
  return outcome ?? NOT_STORED;
}
