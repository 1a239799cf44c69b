import { inParts } from "../../core/plain.ts";
import { NOW, sqlIn, type Transaction } from "../../database/database.ts";
import { column, statement } from "../../database/statement.ts";
import { GAME_CHANNEL } from "../../games/append.ts";
import { MOVE } from "../../games/tables.ts";
import type { StoredGame } from "../../kinds/common/stored-game.ts";
import { recountPlayers } from "../../leagues/totals.ts";
import type { Move } from "../../rules/moves.ts";
import { upgradeSetup } from "../../rules/upgrade.ts";
import { lockGames, PLAYERS_AT_A_TIME, rewriteGames } from "../rebuild.ts";
import { type GameRecord, type GameRows, inserterFor, replayGame } from "../replay.ts";
import { selectLogs } from "../stored-logs.ts";

const GAMES_AT_A_TIME = 250;

const insertMoves = inserterFor([MOVE]);

/**
 * Adds an import's moves to stored games, many at a time, and gives the ids of their players, who
 * must then be recounted. The caller holds the league's lock, and revises the league.
 */
export async function addMoves(
  transaction: Transaction,
  keyOf: (number: number, move: Move) => string | null,
  gameIds: readonly string[],
  movesFor: (game: StoredGame, log: GameRecord["log"]) => Move[],
): Promise<string[]> {
  const sql = sqlIn(transaction);
  const madeAt = Date.now();
  const playerIds: string[] = [];
  for await (const ids of inParts(gameIds, GAMES_AT_A_TIME)) {
    await lockGames(sql, ids);
    const games = (await selectLogs(sql, ids)).map(({ game: stored, log }): GameRows => {
      const game = { ...stored, setup: upgradeSetup(stored.setup) };
      const added = movesFor(game, log).map((move, index) => {
        const number = log.length + index + 1;
        return { number, move, madeAt, idempotencyKey: keyOf(number, move) };
      });
      playerIds.push(...game.players.map(({ id }) => id));
      const rows = replayGame({ ...game, log: [...log, ...added] });
      return { ...rows, Move: rows.Move.slice(log.length) };
    });
    await insertMoves(transaction, games);
    await rewriteGames(transaction, games);
  }
  return playerIds;
}

export async function recount(
  transaction: Transaction,
  leagueId: string,
  playerIds: readonly string[],
): Promise<void> {
  for await (const part of inParts([...new Set(playerIds)], PLAYERS_AT_A_TIME)) {
    await recountPlayers(transaction, leagueId, part);
  }
}

const notifyWatched = statement(
  `SELECT id, pg_notify('${GAME_CHANNEL}', id::text)::text AS notice FROM "Game"
   WHERE id = ANY($1::uuid[]) AND "watchedUntil" > ${NOW}`,
  { id: column.text, notice: column.text },
);

/** Gives those of the games that are watched, to be announced once the transaction has committed. */
export async function watchedAmong(
  transaction: Transaction,
  gameIds: readonly string[],
): Promise<string[]> {
  if (gameIds.length === 0) return [];
  return (await notifyWatched(sqlIn(transaction), gameIds)).map(({ id }) => id);
}
