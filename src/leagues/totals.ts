import type { Transaction } from "../database/database.ts";
import { Prisma } from "../database/generated/client.ts";
import type { Figures } from "../rules/engine.ts";

// Standings read the Total table, so their cost does not depend on how many games were played.
// Every function here expects the caller to hold the league's lock.

const FIGURES: Record<keyof Figures, "sum" | "max"> = {
  roundsWon: "sum",
  roundsLost: "sum",
  buncos: "sum",
  minis: "sum",
  fuzzyDice: "sum",
  points: "sum",
  turns: "sum",
  turnPoints: "sum",
  bestTurn: "max",
  farkles: "sum",
  claims: "sum",
  rightClaims: "sum",
  rolls: "sum",
  hits: "sum",
  hitsDue: "sum",
};

function forEachFigure(write: (column: string, aggregate: string) => string): Prisma.Sql {
  return Prisma.raw(
    Object.entries(FIGURES)
      .map(([name, aggregate]) => write(`"${name}"`, aggregate))
      .join(", "),
  );
}

/** The league's seasons, and all time under the league's own id. */
function selectPeriods(leagueId: string): Prisma.Sql {
  return Prisma.sql`
    SELECT id, "startsAt", "endsAt" FROM "Season" WHERE "leagueId" = ${leagueId}::uuid
    UNION ALL SELECT ${leagueId}::uuid, '-infinity', 'infinity'`;
}

/** Selects the totals of the results `r` and periods `p` that meet the condition. */
export function selectTotals(leagueId: string, condition: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    SELECT p.id AS "periodId", r.kind, r."playerId",
      count(*) AS "gamesPlayed", count(*) FILTER (WHERE r.won) AS "gamesWon",
      ${forEachFigure((column, aggregate) => `${aggregate}(r.${column}) AS ${column}`)}
    FROM "Result" r
    JOIN (${selectPeriods(leagueId)}) p ON r."playedAt" >= p."startsAt" AND r."playedAt" < p."endsAt"
    WHERE ${condition}
    GROUP BY p.id, r.kind, r."playerId"`;
}

export async function addToTotals(
  transaction: Transaction,
  leagueId: string,
  condition: Prisma.Sql,
): Promise<void> {
  // A figure stays null, for unknown, until some result has it.
  const combined = forEachFigure((column, aggregate) =>
    aggregate === "max"
      ? `${column} = greatest(t.${column}, excluded.${column})`
      : `${column} = coalesce(t.${column} + excluded.${column}, t.${column}, excluded.${column})`,
  );
  await transaction.$executeRaw`
    INSERT INTO "Total" AS t
      ("periodId", kind, "playerId", "gamesPlayed", "gamesWon", ${forEachFigure((column) => column)})
    ${selectTotals(leagueId, condition)}
    ON CONFLICT ("periodId", kind, "playerId") DO UPDATE SET
      "gamesPlayed" = t."gamesPlayed" + excluded."gamesPlayed",
      "gamesWon" = t."gamesWon" + excluded."gamesWon", ${combined}`;
}

export async function recountPlayers(
  transaction: Transaction,
  leagueId: string,
  playerIds: string[],
): Promise<void> {
  await transaction.total.deleteMany({ where: { playerId: { in: playerIds } } });
  await addToTotals(transaction, leagueId, Prisma.sql`r."playerId" = ANY(${playerIds}::uuid[])`);
}

export function inLeague(leagueId: string): Prisma.Sql {
  return Prisma.sql`r."playerId" IN (SELECT id FROM "Player" WHERE "leagueId" = ${leagueId}::uuid)`;
}

export async function replaceResults(
  transaction: Transaction,
  { id: gameId, leagueId }: { id: string; leagueId: string },
  results: Prisma.ResultCreateManyInput[],
  hadResults: boolean,
): Promise<void> {
  if (hadResults) await removeResults(transaction, leagueId, gameId);
  if (results.length === 0) return;
  await transaction.result.createMany({ data: results });
  await addToTotals(transaction, leagueId, ofGame(gameId));
}

function ofGame(gameId: string): Prisma.Sql {
  return Prisma.sql`r."gameId" = ${gameId}::uuid`;
}

/**
 * Subtracts a game's results. Only where one was a player's best, or made up her whole sum, are her
 * other results asked: for the next best, or for whether the figure is now zero or unknown.
 */
async function removeResults(
  transaction: Transaction,
  leagueId: string,
  gameId: string,
): Promise<void> {
  const others = `FROM "Result" r
    WHERE r."playerId" = t."playerId" AND r.kind = t.kind AND r."gameId" <> game.id
      AND r."playedAt" >= p."startsAt" AND r."playedAt" < p."endsAt"`;
  const remaining = forEachFigure((column, aggregate) => {
    const [usually, otherwise] =
      aggregate === "max"
        ? [`t.${column}`, `SELECT max(${column}) ${others}`]
        : [`t.${column} - gone.${column}`, `SELECT 0 ${others} AND ${column} IS NOT NULL LIMIT 1`];
    return `${column} = CASE WHEN gone.${column} IS NULL THEN t.${column}
      WHEN gone.${column} <> t.${column} THEN ${usually} ELSE (${otherwise}) END`;
  });
  const changed = await transaction.$queryRaw<{ playerId: string }[]>`
    UPDATE "Total" t SET
      "gamesPlayed" = t."gamesPlayed" - 1, "gamesWon" = t."gamesWon" - gone."gamesWon", ${remaining}
    FROM (${selectTotals(leagueId, ofGame(gameId))}) gone
      JOIN (${selectPeriods(leagueId)}) p ON p.id = gone."periodId", (SELECT ${gameId}::uuid AS id) game
    WHERE (t."periodId", t.kind, t."playerId") = (gone."periodId", gone.kind, gone."playerId")
    RETURNING t."playerId"`;
  const playerId = { in: changed.map(({ playerId }) => playerId) };
  await transaction.total.deleteMany({ where: { playerId, gamesPlayed: 0 } });
  await transaction.result.deleteMany({ where: { gameId } });
}
