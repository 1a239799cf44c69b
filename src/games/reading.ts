import { setImmediate } from "node:timers/promises";
import { CALLERS_KEYS, KEY_IS_CALLERS, type LeagueKey } from "../core/access.ts";
import { type Context, isId } from "../core/context.ts";
import type { Sql } from "../database/database.ts";
import { column, jsonObject, milliseconds, statement } from "../database/statement.ts";
import type { StoredGame } from "../kinds/common/stored-game.ts";
import type { LogEntry } from "../rules/moves.ts";
import { Scorebook } from "../rules/scorebook.ts";
import type { MoveRequest, Reading } from "./decide.ts";
import { keysAsJson, type LoggedMove, MOVE_JSON } from "./logged-move.ts";
import { requireScorer } from "./scorer.ts";
import { GAME_JSON, upgradeGame } from "./stored-game.ts";

const MOVES_AT_A_TIME = 2000;

/** The moves that one caller has sent for one game. */
export interface Submission {
  context: Context;
  gameId: string;
  requests: readonly MoveRequest[];
}

/** A reading, before the caller's access has been checked. */
export interface Found {
  keys: LeagueKey[];
  /** Includes a key that has expired or was revoked. */
  ownKeyIds: string[];
  game: StoredGame | null;
  repeats: (LoggedMove | null)[] | null;
}

/** SQL for what is found of a submission: $1 is its caller, $2 its game and $3 its idempotency keys. */
const FOUND_JSON = jsonObject<Found>({
  keys: CALLERS_KEYS,
  ownKeyIds: `ARRAY(SELECT k.id FROM "AccessKey" k WHERE ${KEY_IS_CALLERS})`,
  game: `(SELECT ${GAME_JSON} FROM "Game" g WHERE g.id = $2::uuid)`,
  repeats: `(
    SELECT json_agg((
      SELECT ${MOVE_JSON} FROM "Move" m WHERE m."gameId" = $2::uuid AND m."idempotencyKey" = sent
    )) FROM json_array_elements_text($3::json) AS sent)`,
});

function valuesOf({ context, gameId, requests }: Submission): unknown[] {
  return [context.holder ?? null, isId(gameId) ? gameId : null, keysAsJson(requests)];
}

/** Refuses a caller who may not keep score in the game. */
function authorizeReading(submission: Submission, found: Found): Reading {
  return {
    key: requireScorer(submission, found),
    game: upgradeGame(found.game as StoredGame),
    repeats: found.repeats?.filter((move) => move !== null) ?? [],
  };
}

type Played = Pick<LogEntry, "move" | "madeAt">;

const selectReading = statement(
  `SELECT ${FOUND_JSON} AS found, to_json(ARRAY(
     SELECT ${jsonObject<Played>({ move: "move", madeAt: milliseconds('"madeAt"') })} FROM "Move"
     WHERE "gameId" = $2::uuid AND number > $4 AND number <= $5 ORDER BY number)) AS log`,
  { found: column.json<Found>(), log: column.json<Played[]>() },
);

/** One round trip gives the key, the game, any earlier attempts, and the log between two versions. */
async function readWithLog(
  sql: Sql,
  submission: Submission,
  after: number,
  upTo: number,
): Promise<{ reading: Reading; log: Played[] }> {
  const [row] = await selectReading(sql, ...valuesOf(submission), after, upTo);
  const { found, log } = row as NonNullable<typeof row>;
  return { reading: authorizeReading(submission, found), log };
}

export async function read(sql: Sql, submission: Submission): Promise<Reading> {
  return (await readWithLog(sql, submission, 0, 0)).reading;
}

/**
 * Also replays the log, or what `replayed` lacks of it. A long log comes in parts, and other
 * requests run between them.
 */
export async function readAndReplay(
  sql: Sql,
  submission: Submission,
  replayed?: Scorebook,
): Promise<Reading> {
  const after = replayed?.version ?? 0;
  const { reading, log } = await readWithLog(sql, submission, after, after + MOVES_AT_A_TIME);
  const { id, setup, snapshot } = reading.game;
  const book = replayed ?? Scorebook.start(setup);
  for (const { move, madeAt } of log) book.play(move, { madeAt });
  if (book.version === snapshot.version) return { ...reading, replayed: book };
  if (log.length < MOVES_AT_A_TIME) throw new Error(`The log of game ${id} has moves missing.`);
  await setImmediate();
  return readAndReplay(sql, submission, book);
}
