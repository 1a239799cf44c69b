import pg from "pg";
import { type Board, hashOf, POOL, play, type Roll } from "./game.ts";

const pool = new pg.Pool(POOL);

const READ = `
  SELECT board, EXISTS (SELECT FROM moves WHERE game_id = $1 AND idempotency_key = $2) AS repeated
  FROM games JOIN keys USING (league_id)
  WHERE id = $1 AND hash = $3 AND revoked_at IS NULL`;

const WRITE = `
  WITH game AS (UPDATE games SET version = $2, board = $3 WHERE id = $1 AND version = $2 - 1 RETURNING id)
  INSERT INTO moves (game_id, number, dice, idempotency_key) SELECT id, $2, $4, $5 FROM game`;

/** Two prepared statements: one read, and one write that checks the version. */
export async function roll(authorization: string | undefined, input: Roll): Promise<Board> {
  const { gameId, dice, idempotencyKey } = input;
  const { rows } = await pool.query<{ board: Board; repeated: boolean }>({
    name: "read",
    text: READ,
    values: [gameId, idempotencyKey, hashOf(authorization)],
  });
  const [game] = rows;
  if (!game) throw new Error("No such game.");
  if (game.repeated) return game.board;
  const board = play(game.board, dice);
  const { rowCount } = await pool.query({
    name: "write",
    text: WRITE,
    values: [gameId, board.version, board, dice, idempotencyKey],
  });
  return rowCount === 1 ? board : roll(authorization, input);
}
