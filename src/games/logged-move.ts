import { asJson, type Sql } from "../database/database.ts";
import type { Prisma } from "../database/generated/client.ts";
import type { LogEntry } from "../rules/moves.ts";

export interface LoggedMove extends LogEntry {
  idempotencyKey: string | null;
  keyId: string | null;
  undone: boolean;
}

/** A `LoggedMove`, for SQL in which the move is `m`. */
export const MOVE_JSON = `json_build_object(
  'number', m.number, 'move', m.move, 'verdict', m.verdict,
  'madeAt', extract(epoch FROM m."madeAt") * 1000,
  'idempotencyKey', m."idempotencyKey", 'keyId', m."keyId",
  'undone', (SELECT true FROM "Move" WHERE "gameId" = m."gameId" AND undid = m.number) IS NOT NULL)`;

export function moveRow(
  gameId: string,
  logged: Omit<LoggedMove, "undone">,
): Prisma.MoveCreateManyInput {
  const { number, move, verdict, madeAt, idempotencyKey, keyId } = logged;
  return {
    gameId,
    number,
    move: asJson(move),
    verdict: asJson(verdict),
    undid: verdict.undid,
    madeAt: new Date(madeAt),
    idempotencyKey,
    keyId,
  };
}

/** A game's whole log, with no more than a replay needs. */
export async function readLog(
  sql: Sql,
  gameId: string,
): Promise<Pick<LogEntry, "move" | "madeAt">[]> {
  return sql(
    `SELECT move, (extract(epoch FROM "madeAt") * 1000)::float AS "madeAt"
     FROM "Move" WHERE "gameId" = $1::uuid ORDER BY number`,
    [gameId],
  );
}
