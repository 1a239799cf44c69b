import { batchedById } from "../core/context.ts";
import type { Player } from "../core/types.ts";
import type { Sql } from "../database/database.ts";
import { PLAYER_JSON } from "../leagues/roster.ts";
import type { Kind, Setup } from "../rules/kinds.ts";
import type { Snapshot } from "../rules/scorebook.ts";

/** All that it takes to show a game, or to judge an ordinary move in it. */
export interface StoredGame<K extends Kind = Kind> {
  id: string;
  leagueId: string;
  /** The league's revision when `players` was read. */
  revision: string;
  setup: Setup<K>;
  snapshot: Snapshot<K>;
  /** In milliseconds since 1970. */
  endedAt: number | null;
  /** By the numbers that the engine knows them by. */
  players: readonly Player[];
}

/** A `StoredGame`, for SQL in which the game is `g`. One statement sees one moment, so its parts agree. */
export const GAME_JSON = `json_build_object(
  'id', g.id, 'leagueId', g."leagueId", 'setup', g.setup, 'snapshot', g.snapshot,
  'revision', (SELECT revision FROM "League" WHERE id = g."leagueId"),
  'endedAt', extract(epoch FROM g."endedAt") * 1000,
  'players', (
    SELECT json_agg((SELECT ${PLAYER_JSON} FROM "Player" p WHERE p.id = s."playerId") ORDER BY s.number)
    FROM "Participant" s WHERE s."gameId" = g.id
  ))`;

export async function readGames(sql: Sql, ids: readonly string[]): Promise<StoredGame[]> {
  if (ids.length === 0) return [];
  const rows = await sql<{ game: StoredGame }>(
    `SELECT ${GAME_JSON} AS game FROM "Game" g WHERE g.id = ANY($1::uuid[])`,
    [ids],
  );
  return rows.map(({ game }) => game);
}

export const loadGame = batchedById((context, ids) => readGames(context.database.sql, ids));

export function playerAt({ players }: Pick<StoredGame, "players">, number: number): Player {
  const player = players[number];
  if (!player) throw new Error(`The game has no participant ${number}.`);
  return player;
}

export function playerOrNobody(game: StoredGame, number: number | null | undefined): Player | null {
  return number === null || number === undefined ? null : playerAt(game, number);
}

/** Copies one of the engine's entries, with its player's number exchanged for the player. */
export function withPlayer<Entry extends { player: number }>(
  game: StoredGame,
  entry: Entry,
): Omit<Entry, "player"> & { player: Player } {
  return { ...entry, player: playerAt(game, entry.player) };
}

/** Views keep their game under this symbol, out of the JSON, for the fields that read further. */
export const stored = Symbol("stored game");

export interface OfGame<K extends Kind = Kind> {
  [stored]: StoredGame<K>;
}
