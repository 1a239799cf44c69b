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

/** Selects the totals of the results `r` and periods `p` that meet the condition. */
export function selectTotals(leagueId: string, condition: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    SELECT p.id AS "periodId", r.kind, r."playerId",
      count(*) AS "gamesPlayed", count(*) FILTER (WHERE r.won) AS "gamesWon",
      ${forEachFigure((column, aggregate) => `${aggregate}(r.${column}) AS ${column}`)}
    FROM "Result" r
    JOIN (
      SELECT id, "startsAt", "endsAt" FROM "Season" WHERE "leagueId" = ${leagueId}::uuid
      UNION ALL SELECT ${leagueId}::uuid, '-infinity', 'infinity'
    ) p ON r."playedAt" >= p."startsAt" AND r."playedAt" < p."endsAt"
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

/** Recounts seasons, or all time if given the league's own id. */
export async function recountPeriods(
  transaction: Transaction,
  leagueId: string,
  periodIds: string[],
): Promise<void> {
  await transaction.total.deleteMany({ where: { periodId: { in: periodIds } } });
  await addToTotals(
    transaction,
    leagueId,
    Prisma.sql`p.id = ANY(${periodIds}::uuid[]) AND ${inLeague(leagueId)}`,
  );
}

export function inLeague(leagueId: string): Prisma.Sql {
  return Prisma.sql`r."playerId" IN (SELECT id FROM "Player" WHERE "leagueId" = ${leagueId}::uuid)`;
}

/** New results are simply added. Taking one away needs a recount, since a best cannot be subtracted. */
export async function replaceResults(
  transaction: Transaction,
  { id: gameId, leagueId }: { id: string; leagueId: string },
  results: Prisma.ResultCreateManyInput[],
): Promise<void> {
  const removed = await transaction.$queryRaw<{ playerId: string }[]>`
    DELETE FROM "Result" WHERE "gameId" = ${gameId}::uuid RETURNING "playerId"`;
  await transaction.result.createMany({ data: results });
  if (removed.length === 0)
    await addToTotals(transaction, leagueId, Prisma.sql`r."gameId" = ${gameId}::uuid`);
  else
    await recountPlayers(
      transaction,
      leagueId,
      [...removed, ...results].map(({ playerId }) => playerId),
    );
}
