import { sqlIn, type Transaction } from "../database/database.ts";
import type { Season } from "../database/generated/client.ts";
import { column, statement } from "../database/statement.ts";
import { addResultsWhere } from "./totals.ts";

// Naming every kind lets an index find games and results by date.
const ANY_KIND = `ANY(enum_range(null::"GameKind"))`;

/** SQL that holds if the result `r` is from a game that the league played from $2 until $3. */
const IS_IN_SPAN = `r."gameId" IN (
  SELECT id FROM "Game" g WHERE g."leagueId" = $1::uuid AND g.kind = ${ANY_KIND}
    AND g.status = 'FINISHED' AND g."playedAt" >= $2::timestamp AND g."playedAt" < $3::timestamp)`;

const addSpanToSeason = addResultsWhere(`${IS_IN_SPAN} AND p.id = $4::uuid`);

/** Adds up the games that were already played on a new season's days. */
export async function countNewSeason(
  transaction: Transaction,
  { id, leagueId, startsAt, endsAt }: Season,
): Promise<void> {
  await addSpanToSeason(
    sqlIn(transaction),
    leagueId,
    startsAt.toISOString(),
    endsAt.toISOString(),
    id,
  );
}

const selectPlayers = statement(
  `SELECT DISTINCT r."playerId" FROM "Result" r WHERE ${IS_IN_SPAN}`,
  { playerId: column.text },
);
const deleteTotals = statement(
  `DELETE FROM "Total" WHERE "periodId" = $1::uuid AND "playerId" = ANY($2::uuid[])`,
);
// With ANY, a scan of the results would compare each with every one of thousands of ids.
const addResultsToSeason = addResultsWhere(
  `p.id = $2::uuid AND r."playerId" IN (SELECT unnest($3::uuid[])) AND r.kind = ${ANY_KIND}`,
);

/** A stretch of time that a season has gained or lost. Its ends may come in either order. */
type Span = [Date, Date];

/** Recounts a season for those who played in the spans, since nobody else's totals can have changed. */
export async function recountSeason(
  transaction: Transaction,
  { id, leagueId }: Season,
  ...spans: Span[]
): Promise<void> {
  const sql = sqlIn(transaction);
  const affected = new Set<string>();
  for (const span of spans) {
    const found = await selectPlayers(
      sql,
      leagueId,
      ...span.map((end) => end.toISOString()).sort(),
    );
    for (const { playerId } of found) affected.add(playerId);
  }
  if (affected.size === 0) return;
  await deleteTotals(sql, id, [...affected]);
  await addResultsToSeason(sql, leagueId, id, [...affected]);
}
