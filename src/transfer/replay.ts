import type { Player } from "../core/types.ts";
import { asJson, sqlIn, type Transaction } from "../database/database.ts";
import { Prisma } from "../database/generated/client.ts";
import { resultRows, type SheetRows, sheetRows } from "../games/derived-rows.ts";
import { type LoggedMove, moveRow } from "../games/logged-move.ts";
import { addToTotals } from "../leagues/totals.ts";
import type { Setup } from "../rules/kinds.ts";
import type { LogEntry } from "../rules/moves.ts";
import { Refusal, refuse, withNames } from "../rules/refusal.ts";
import { Scorebook } from "../rules/scorebook.ts";

/** What is true of a game. Everything else about it follows from this. */
export interface GameRecord {
  id: string;
  leagueId: string;
  setup: Setup;
  players: readonly Player[];
  log: readonly Pick<LoggedMove, "number" | "move" | "madeAt" | "idempotencyKey">[];
  /** In milliseconds since 1970. */
  endedAt: number | null;
  idempotencyKey?: string;
  requestHash?: string;
  prizePlan?: object;
}

/** A game's rows by table, parents before their children. */
export interface GameRows extends SheetRows {
  Game: [Prisma.GameCreateManyInput];
  Participant: Prisma.ParticipantCreateManyInput[];
  Move: Prisma.MoveCreateManyInput[];
  Result: Prisma.ResultCreateManyInput[];
}
export type Table = keyof GameRows;

export const SHEET_TABLES = ["BuncoRound", "BuncoMark", "FarkleTurn", "FarkleRoll"] as const;

/** Plays a log from its start, and gives the rows that live play would have stored, or a refusal. */
export function replayGame(game: GameRecord): GameRows {
  const { id, leagueId, setup, players, log, idempotencyKey, requestHash, prizePlan } = game;
  const book = Scorebook.start(setup);
  const moves = log.map((logged) =>
    moveRow(id, { ...logged, ...play(book, logged, players), keyId: null }),
  );
  requireParticipants(game);
  const endedAt = game.endedAt ?? log.at(-1)?.madeAt ?? 0;
  return {
    Game: [
      {
        id,
        leagueId,
        kind: setup.kind,
        setup: asJson(setup),
        idempotencyKey,
        requestHash,
        prizePlan: prizePlan && asJson(prizePlan),
        status: book.status,
        version: book.version,
        snapshot: asJson(book.snapshot),
        playedAt: book.snapshot.playedAt,
        endedAt: book.status === "IN_PROGRESS" ? null : new Date(endedAt),
      },
    ],
    Participant: players.map((player, number) => ({ gameId: id, number, playerId: player.id })),
    Move: moves,
    ...sheetRows(id, book.sheet()),
    Result: resultRows(game, book),
  };
}

function play(
  book: Scorebook,
  { number, move, madeAt }: GameRecord["log"][number],
  players: readonly Player[],
): LogEntry {
  if (number !== book.version + 1) {
    refuse("BAD_USER_INPUT", `Move ${book.version + 1} is missing: the next one is ${number}.`);
  }
  try {
    return book.play(move, { madeAt });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const names = players.map(({ name }) => name);
    refuse("BAD_USER_INPUT", `Move ${number} is refused: ${withNames(error.message, names)}`);
  }
}

function requireParticipants({ setup, players, log }: GameRecord): void {
  const seated = log.reduce(
    (count, { move }) => (move.kind === "JOIN" && move.player >= count ? count + 1 : count),
    setup.players,
  );
  if (seated !== players.length) {
    refuse(
      "BAD_USER_INPUT",
      `It lists ${players.length} players, but ${seated} started or joined.`,
    );
  }
}

/** The games' rows for one table, as the JSON that `json_populate_recordset` reads. */
export function rowsAsJson(games: readonly GameRows[], table: Table): string {
  return JSON.stringify(games.flatMap((rows): object[] => rows[table]));
}

export async function insertRows(
  transaction: Transaction,
  games: readonly GameRows[],
  tables: readonly Table[],
): Promise<void> {
  for (const table of tables) {
    if (games.every((rows) => rows[table].length === 0)) continue;
    await sqlIn(transaction)(
      `INSERT INTO "${table}" SELECT * FROM json_populate_recordset(null::"${table}", $1::json)`,
      [rowsAsJson(games, table)],
    );
  }
}

/** Stores new games whole, and counts them in the standings. The caller holds the league's lock. */
export async function storeGames(
  transaction: Transaction,
  leagueId: string,
  games: readonly GameRows[],
): Promise<void> {
  if (games.length === 0) return;
  await insertRows(transaction, games, ["Game", "Participant", "Move", ...SHEET_TABLES, "Result"]);
  const ids = games.map(({ Game: [{ id }] }) => id);
  await addToTotals(transaction, leagueId, Prisma.sql`r."gameId" = ANY(${ids}::uuid[])`);
}
