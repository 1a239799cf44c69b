import { isoText, type Sql } from "../database/database.ts";
import { exchangePlayers, type Move } from "../rules/moves.ts";
import type { ExportedGame, ExportedMove } from "./format.ts";

// Passing JSON through jsonb puts its fields in one order, whatever order they were stored in.

const GAMES_AT_A_TIME = 100;
const MOVES_WITH_GAME = 20;
const MOVES_AT_A_TIME = 1000;

function selectMoves(gameId: string, after: string, count: number): string {
  return `(
    SELECT coalesce(json_agg(m ORDER BY number), '[]') FROM (
      SELECT number, ${isoText(`"madeAt"`)} AS "madeAt", "idempotencyKey", move::jsonb
      FROM "Move" WHERE "gameId" = ${gameId} AND number > ${after} ORDER BY number LIMIT ${count}
    ) m
  ) AS moves`;
}

const SELECT_GAMES = `
  SELECT json_strip_nulls(to_json(game)) AS game FROM (
    SELECT id, setup::jsonb,
      ARRAY(SELECT "playerId" FROM "Participant" WHERE "gameId" = g.id ORDER BY number) AS "playerIds",
      ${isoText(`"endedAt"`)} AS "endedAt", "prizePlan", "idempotencyKey", "requestHash",
      ${selectMoves("g.id", "0", MOVES_WITH_GAME)}
    FROM "Game" g WHERE "leagueId" = $1::uuid AND id >= $2::uuid ORDER BY id LIMIT ${GAMES_AT_A_TIME + 1}
  ) game ORDER BY game.id`;

const SELECT_MOVES = `
  SELECT json_strip_nulls(moves) AS moves
  FROM (SELECT ${selectMoves("$1::uuid", "$2::int", MOVES_AT_A_TIME)}) log`;

type StoredMove = Omit<ExportedMove, "move"> & { move: Move };
export type GameHead = Omit<ExportedGame, "moves"> & { moves: StoredMove[] };

/** A league's games by id, starting with `from`. Each comes with the first few of its moves. */
export async function* gamesFrom(
  sql: Sql,
  leagueId: string,
  from: string,
): AsyncGenerator<GameHead> {
  const games = (await sql<{ game: GameHead }>(SELECT_GAMES, [leagueId, from])).map(
    ({ game }) => game,
  );
  yield* games.slice(0, GAMES_AT_A_TIME);
  const next = games[GAMES_AT_A_TIME];
  if (next) yield* gamesFrom(sql, leagueId, next.id);
}

/** A game's moves as the API takes them, with players' ids in place of their numbers. */
export async function* movesAfter(
  sql: Sql,
  game: GameHead,
  after: number,
): AsyncGenerator<ExportedMove> {
  let moves = game.moves.filter(({ number }) => number > after);
  let mayBeMore = game.moves.length === MOVES_WITH_GAME;
  for (;;) {
    for (const {
      move: { kind, ...fields },
      ...logged
    } of moves) {
      const idOf = (player: number): string | undefined => game.playerIds[player];
      yield { ...logged, move: exchangePlayers({ kind, ...fields }, "player", "playerId", idOf) };
    }
    if (!mayBeMore) return;
    const [log] = await sql<{ moves: StoredMove[] }>(SELECT_MOVES, [
      game.id,
      moves.at(-1)?.number ?? after,
    ]);
    moves = log?.moves ?? [];
    mayBeMore = moves.length === MOVES_AT_A_TIME;
  }
}
