import { GameKind } from "../core/types.ts";
import type { Transaction } from "../database/database.ts";
import { Prisma, type Season } from "../database/generated/client.ts";
import { addToTotals } from "./totals.ts";

/** A stretch of time that a season has gained or lost. Its ends may come in either order. */
type Span = [Date, Date];

/** Recounts a season for those who played in the spans, since nobody else's totals can have changed. */
export async function recountSeason(
  transaction: Transaction,
  { id, leagueId }: Season,
  ...spans: Span[]
): Promise<void> {
  const affected = new Set<string>();
  for (const span of spans) {
    const [from, to] = span.toSorted((a, b) => a.getTime() - b.getTime());
    const found = await transaction.$queryRaw<{ playerId: string }[]>`
      SELECT DISTINCT r."playerId" FROM "Game" g JOIN "Result" r ON r."gameId" = g.id
      WHERE g."leagueId" = ${leagueId}::uuid AND g.kind = ANY(${GameKind.options}::"GameKind"[])
        AND g.status = 'FINISHED' AND g."playedAt" >= ${from} AND g."playedAt" < ${to}`;
    for (const { playerId } of found) affected.add(playerId);
  }
  if (affected.size === 0) return;
  const isAffected = Prisma.sql`r."playerId" = ANY(${[...affected]}::uuid[])`;
  await transaction.$executeRaw`DELETE FROM "Total" r WHERE "periodId" = ${id}::uuid AND ${isAffected}`;
  await addToTotals(transaction, leagueId, Prisma.sql`p.id = ${id}::uuid AND ${isAffected}`);
}
