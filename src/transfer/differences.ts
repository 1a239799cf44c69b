import { sqlIn, type Transaction } from "../database/database.ts";
import { Prisma } from "../database/generated/client.ts";
import { inLeague, selectTotals } from "../leagues/totals.ts";
import { type GameRows, rowsAsJson, type Table } from "./replay.ts";

export interface Difference {
  leagueId: string;
  /** Null for a total. */
  gameId: string | null;
  /** The table that it lies in, or `Log` for a log that does not replay. */
  table: string;
  message: string;
  isRebuilt: boolean;
}

interface Derived {
  /** What tells a game's rows apart. */
  key: readonly string[];
  /** The derived columns, where the table also has others. */
  columns?: readonly string[];
}

export const DERIVED = {
  Game: { key: [], columns: ["kind", "status", "version", "snapshot", "playedAt", "endedAt"] },
  Move: { key: ["number"], columns: ["verdict", "undid"] },
  BuncoRound: { key: ["number"] },
  BuncoMark: { key: ["round", "player"] },
  FarkleTurn: { key: ["number"] },
  FarkleRoll: { key: ["turn", "number"] },
  Result: { key: ["playerId"] },
} as const satisfies Partial<Record<Table, Derived>>;

type Row = Record<string, unknown>;

/** One row as it is stored and as it is due. One of the two may be missing. */
interface Pair {
  stored: Row | null;
  due: Row | null;
}

export function quoted(columns: readonly string[], table = ""): string {
  return columns.map((column) => `${table && `${table}.`}"${column}"`).join(", ");
}

export function gameColumnOf(table: Table): string {
  return table === "Game" ? "id" : "gameId";
}

/** As jsonb, rows compare whatever the order of their fields or the spelling of their values. */
function selectPairs(key: readonly string[]): string {
  const keyed = (rows: string): string =>
    `(SELECT ${quoted(key)}, to_jsonb(t) AS row FROM ${rows} t)`;
  return `SELECT s.row AS stored, d.row AS due
    FROM ${keyed("stored")} s FULL JOIN ${keyed("due")} d USING (${quoted(key)})
    WHERE s.row IS DISTINCT FROM d.row ORDER BY ${quoted(key)}`;
}

export async function differencesInGames(
  transaction: Transaction,
  leagueId: string,
  games: readonly GameRows[],
): Promise<Difference[]> {
  const ids = games.map(({ Game: [{ id }] }) => id);
  const differences: Difference[] = [];
  for (const [table, { key, columns }] of Object.entries(DERIVED) as [Table, Derived][]) {
    const game = gameColumnOf(table);
    const compared = columns ? quoted([game, ...key, ...columns]) : "*";
    const pairs = await sqlIn(transaction)<Pair>(
      `WITH stored AS (SELECT ${compared} FROM "${table}" WHERE "${game}" = ANY($1::uuid[])),
        due AS (SELECT ${compared} FROM json_populate_recordset(null::"${table}", $2::json))
      ${selectPairs([game, ...key])}`,
      [ids, rowsAsJson(games, table)],
    );
    for (const pair of pairs) {
      const gameId = String((pair.stored ?? pair.due)?.[game]);
      differences.push({ leagueId, gameId, table, message: describe(pair, key), isRebuilt: false });
    }
  }
  return differences;
}

/** Totals are checked against results, which are checked against the logs. */
export async function differencesInTotals(
  transaction: Transaction,
  leagueId: string,
): Promise<(Difference & { playerId: string })[]> {
  const key = ["playerId", "kind", "periodId"];
  const pairs = await transaction.$queryRaw<Pair[]>`
    WITH stored AS (SELECT * FROM "Total" r WHERE ${inLeague(leagueId)}),
      due AS (${selectTotals(leagueId, inLeague(leagueId))})
    ${Prisma.raw(selectPairs(key))}`;
  return pairs.map((pair) => ({
    leagueId,
    gameId: null,
    playerId: String((pair.stored ?? pair.due)?.playerId),
    table: "Total",
    message: describe(pair, key),
    isRebuilt: false,
  }));
}

function describe({ stored, due }: Pair, key: readonly string[]): string {
  const row = key.map((column) => `${column} ${(stored ?? due)?.[column]}`).join(", ");
  if (!stored) return `${row}: the row is missing.`;
  if (!due) return `${row}: the row should not be there.`;
  const faults = Object.keys(due).flatMap((column) => {
    const [is, should] = [stored, due].map((side) => JSON.stringify(side[column]));
    if (is === should) return [];
    return column === "snapshot" ? "the snapshot differs" : `${column} is ${is}, not ${should}`;
  });
  return `${row && `${row}: `}${faults.join("; ")}.`;
}
