import * as z from "zod";
import { authorizeLeague, requireLeague } from "../core/access.ts";
import { batchedByArguments, type Context } from "../core/context.ts";
import { forwards, pageOf, sortedPage } from "../core/paging.ts";
import { mapValues } from "../core/plain.ts";
import { Int, type Player } from "../core/types.ts";
import { relation } from "../core/use-case.ts";
import { column, columnList, statement } from "../database/statement.ts";
import { limits } from "../limits.ts";
import type { Kind } from "../rules/kinds.ts";
import { numbersBelow } from "../rules/lists.ts";
import type { League } from "./league.ts";
import { leagueRanking, rankingFigures, requireRankingFigure } from "./ranking.ts";
import { PLAYER_JSON, requirePlayer } from "./roster.ts";
import { requireSeason } from "./seasons.ts";
import {
  presentStanding,
  type RankedTotal,
  type Ranking,
  ranking,
  Standing,
} from "./standing-types.ts";
import { TOTAL_COLUMNS } from "./totals.ts";

// $8 says which of a game's figures rank its players, by their places in `figures`. A query's
// `rankBy` may come before all of the league's own.
const ORDER = numbersBelow(limits.rankingFigures + 1)
  .map((index) => `figures[($8::int[])[${index + 1}]] DESC NULLS LAST`)
  .join(", ");

/** SQL for a period's players, each with all the figures that can rank her. It takes `playerValues`. */
export function selectPlayers(kind: Kind): string {
  const figures = rankingFigures[kind].map(({ sql }) => sql).join(", ");
  return `
    SELECT t."playerId", p."nameKey",
      CASE WHEN t."gamesPlayed" >= $3 THEN ARRAY[${figures}]::float[] END AS figures
    FROM "Total" t JOIN "Player" p ON p.id = t."playerId"
    WHERE t."periodId" = $1 AND t.kind = $2 AND ($4 OR NOT p."isGuest")`;
}

export async function playerValues(
  context: Context,
  leagueId: string,
  { kind, seasonId, minimumGames, includeGuests }: Ranking,
): Promise<unknown[]> {
  const usual = leagueRanking(await requireLeague(context, leagueId), kind);
  const periodId =
    seasonId === undefined ? leagueId : (await requireSeason(context, leagueId, seasonId)).id;
  return [periodId, kind, minimumGames ?? usual.minimumGames, includeGuests];
}

/** Ranks a period's totals, and gives some players' lines or else a run of positions. */
const rankings = mapValues(rankingFigures, (_, kind) =>
  statement(
    `WITH players AS (${selectPlayers(kind)}), ranked AS (
       SELECT "playerId", figures[($8::int[])[1]] AS figure,
         rank() OVER (ORDER BY ${ORDER}) AS rank,
         row_number() OVER (ORDER BY ${ORDER}, "nameKey" COLLATE "C") AS position
       FROM players
     )
     SELECT (
       SELECT to_json(line) FROM (
         SELECT ${columnList(TOTAL_COLUMNS, "t")}, ranked.figure, ranked.position, ${PLAYER_JSON} AS player,
           CASE WHEN ranked.figure IS NOT NULL THEN ranked.rank END AS rank
         FROM "Total" t JOIN "Player" p ON p.id = t."playerId"
         WHERE t."periodId" = $1 AND t.kind = $2 AND t."playerId" = ranked."playerId"
       ) line
     ) AS standing
     FROM ranked WHERE "playerId" = ANY($5::uuid[]) OR position > $6 AND position <= $6 + $7
     ORDER BY position`,
    { standing: column.json<RankedTotal>() },
  ),
);

/** Some players, or `take` positions of the list. */
interface Part {
  playerIds?: string[];
  after?: number;
  take?: number;
}

/** Ranks a league's players, and reads the part of the list that is wanted. */
export async function readStandings(
  context: Context,
  leagueId: string,
  wanted: Ranking,
  { playerIds = [], after = 0, take = 0 }: Part,
): Promise<RankedTotal[]> {
  const { kind, rankBy, thenBy } = wanted;
  const usual = leagueRanking(await requireLeague(context, leagueId), kind);
  const names = new Set([rankBy ?? (usual.order[0] as string), ...(thenBy ?? usual.order)]);
  const order = [...names].map(
    (name) => requireRankingFigure(kind, name, name === rankBy ? "rankBy" : "thenBy") + 1,
  );
  const rows = await rankings[kind](
    context.database.sql,
    ...(await playerValues(context, leagueId, wanted)),
    playerIds,
    after,
    take,
    order,
  );
  return rows.map(({ standing }) => standing);
}

export const leagueStandings = relation({
  description: "Players with a finished game of this kind, best first.",
  input: z.strictObject({ ...ranking, ...forwards }),
  output: pageOf(Standing),
  async run(context, { id }: League, input) {
    await authorizeLeague(context, "PUBLIC", id);
    return sortedPage(input, {
      position: Int.min(0),
      positionOf: ({ position }: RankedTotal) => position,
      load: (after, take) => readStandings(context, id, input, { after, take }),
      present: presentStanding,
    });
  },
});

const loadStanding = batchedByArguments(
  async (context, playerIds, { leagueId, ...wanted }: Ranking & { leagueId: string }) => {
    const totals = await readStandings(context, leagueId, wanted, { playerIds });
    const byPlayer = new Map(totals.map((total) => [total.playerId, presentStanding(total)]));
    return (playerId) => byPlayer.get(playerId) ?? null;
  },
);

export const playerStanding = relation({
  description: "Her line in the standings; null if she has no finished game in them.",
  input: z.strictObject(ranking),
  output: Standing.nullable(),
  async run(context, { id }: Player, wanted) {
    const { leagueId } = await requirePlayer(context, id);
    return loadStanding(context, id, { ...wanted, leagueId });
  },
});
