import * as z from "zod";
import { authorizeLeague, refuseUnknown } from "../core/access.ts";
import { batchedByArguments, type Context } from "../core/context.ts";
import { forwards, pageOf, sortedPage } from "../core/paging.ts";
import { Int, type Player } from "../core/types.ts";
import { relation } from "../core/use-case.ts";
import { refuse } from "../rules/refusal.ts";
import type { League } from "./league.ts";
import { loadPlayer, PLAYER_JSON } from "./roster.ts";
import { requireSeason } from "./seasons.ts";
import {
  presentStanding,
  type RankedTotal,
  type Ranking,
  ranking,
  Standing,
} from "./standing-types.ts";

const RANKING_FIGURES: Record<Ranking["rankBy"], string> = {
  GAMES_WON: `t."gamesWon"`,
  ROUNDS_WON: `t."roundsWon"`,
  BUNCOS: "t.buncos",
  POINTS: "t.points",
  WIN_RATE: `t."gamesWon"::float / t."gamesPlayed"`,
};

type Part = { after: number; take: number } | { playerIds: string[] };

/** Ranks a league's players, and reads the part of the list that is wanted. */
export async function readStandings(
  context: Context,
  leagueId: string,
  { kind, seasonId, rankBy, minimumGames, includeGuests }: Ranking,
  part: Part,
): Promise<RankedTotal[]> {
  if (kind === "FARKLE" && (rankBy === "ROUNDS_WON" || rankBy === "BUNCOS")) {
    refuse(
      "BAD_USER_INPUT",
      `Farkle cannot be ranked by ${rankBy}. Use GAMES_WON, POINTS or WIN_RATE.`,
    );
  }
  const periodId =
    seasonId === undefined ? leagueId : (await requireSeason(context, leagueId, seasonId)).id;
  const [wanted, ...bounds] =
    "playerIds" in part
      ? [`"playerId" = ANY($5::uuid[])`, part.playerIds]
      : ["position > $5 AND position <= $5 + $6", part.after, part.take];
  const rows = await context.database.sql<{ standing: RankedTotal }>(
    `WITH figures AS (
       SELECT t."playerId", p."nameKey",
         CASE WHEN t."gamesPlayed" >= $3 THEN ${RANKING_FIGURES[rankBy]} END AS figure
       FROM "Total" t JOIN "Player" p ON p.id = t."playerId"
       WHERE t."periodId" = $1 AND t.kind = $2 AND ($4 OR NOT p."isGuest")
     ), ranked AS (
       SELECT "playerId",
         CASE WHEN figure IS NOT NULL THEN rank() OVER (ORDER BY figure DESC NULLS LAST) END AS rank,
         row_number() OVER (ORDER BY figure DESC NULLS LAST, "nameKey" COLLATE "C") AS position
       FROM figures
     )
     SELECT (
       SELECT to_json(line) FROM (
         SELECT t.*, ranked.rank, ranked.position, ${PLAYER_JSON} AS player
         FROM "Total" t JOIN "Player" p ON p.id = t."playerId"
         WHERE t."periodId" = $1 AND t.kind = $2 AND t."playerId" = ranked."playerId"
       ) line
     ) AS standing
     FROM ranked WHERE ${wanted} ORDER BY position`,
    [periodId, kind, minimumGames, includeGuests, ...bounds],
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
      load: (after, take) => readStandings(context, id, input, { after: after ?? 0, take }),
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
    const { leagueId } = (await loadPlayer(context, id)) ?? refuseUnknown(["player", id]);
    return loadStanding(context, id, { ...wanted, leagueId });
  },
});
