import { sqlIn, type Transaction } from "../database/database.ts";
import { GAME_JSON, type StoredGame } from "../games/stored-game.ts";
import type { Difference } from "./differences.ts";
import { type GameRecord, type GameRows, replayGame } from "./replay.ts";

interface StoredLog {
  game: StoredGame;
  version: number;
  log: GameRecord["log"];
}

const SELECT_LOGS = `
  SELECT ${GAME_JSON} AS game, version, (
    SELECT coalesce(json_agg(m ORDER BY number), '[]') FROM (
      SELECT number, move, extract(epoch FROM "madeAt") * 1000 AS "madeAt", "idempotencyKey"
      FROM "Move" WHERE "gameId" = g.id
    ) m
  ) AS log
  FROM "Game" g WHERE id = ANY($1::uuid[]) ORDER BY id`;

/** Gives the rows that are due for each game, or else why its log does not replay. */
export async function replayStoredGames(
  transaction: Transaction,
  ids: readonly string[],
): Promise<{ games: GameRows[]; broken: Difference[] }> {
  const games: GameRows[] = [];
  const broken: Difference[] = [];
  for (const stored of await sqlIn(transaction)<StoredLog>(SELECT_LOGS, [ids])) {
    const { game } = stored;
    try {
      games.push(replayWhole(stored));
    } catch (error) {
      // A damaged log can hold anything, so any error is a finding, and not only a refusal.
      const message = `It does not replay. ${(error as Error).message}`;
      broken.push({
        leagueId: game.leagueId,
        gameId: game.id,
        table: "Log",
        message,
        isRebuilt: false,
      });
    }
  }
  return { games, broken };
}

/** A log that has lost its last moves replays well enough. Only the game's versions give it away. */
function replayWhole({ game, version, log }: StoredLog): GameRows {
  const rows = replayGame({ ...game, log });
  if (version > log.length && game.snapshot?.version === version) {
    throw new Error(`Move ${log.length + 1} is missing: the game had reached move ${version}.`);
  }
  return rows;
}
