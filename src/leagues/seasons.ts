import * as z from "zod";
import { authorize, authorizeLeague, refuseUnknown } from "../core/access.ts";
import { batchedById, type Context } from "../core/context.ts";
import { Day, Id, LeagueId, Name, NoInput, object, Text, type View } from "../core/types.ts";
import { relation } from "../core/use-case.ts";
import { type Commit, write } from "../core/write.ts";
import type { Transaction } from "../database/database.ts";
import type { League as LeagueRow, Season as SeasonRow } from "../database/generated/client.ts";
import { costs, limits } from "../limits.ts";
import { refuse } from "../rules/refusal.ts";
import { dayOf, instantAt } from "./calendar.ts";
import type { League } from "./league.ts";
import { countNewSeason, recountSeason } from "./season-totals.ts";

const id = Id.describe("The season's id.");
const name = Name.describe("What the league calls it.");
const startsOn = Day.describe("Its first day, in the league's time zone.");
const endsOn = Day.describe("Its last day, in the league's time zone.");

export const Season = object(
  "Season",
  "A range of days. Seasons may overlap, and a game counts in each that holds it.",
  {
    id,
    name: Text.describe("What the league calls it."),
    startsOn,
    endsOn,
  },
);
type Season = View<typeof Season>;

export function presentSeason({ id, name, startsOn, endsOn }: SeasonRow): Season {
  return { id, name, startsOn: dayOf(startsOn), endsOn: dayOf(endsOn) };
}

export function seasonColumns(
  { name, startsOn, endsOn }: Omit<Season, "id">,
  { id: leagueId, timeZone }: Pick<LeagueRow, "id" | "timeZone">,
): Omit<SeasonRow, "id"> {
  if (endsOn < startsOn) {
    refuse("BAD_USER_INPUT", `A season cannot end on ${endsOn}, before it starts on ${startsOn}.`, {
      field: "endsOn",
    });
  }
  return {
    leagueId,
    name,
    startsOn: new Date(startsOn),
    endsOn: new Date(endsOn),
    startsAt: instantAt(startsOn, 0, timeZone),
    endsAt: instantAt(endsOn, 24, timeZone),
  };
}

export const loadSeason = batchedById((context, ids) =>
  context.database.prisma.season.findMany({ where: { id: { in: ids } } }),
);

export const SeasonFilter = Id.optional().describe("Only this season; all time if left out.");

export async function requireSeason(
  context: Context,
  leagueId: string,
  id: string,
): Promise<SeasonRow> {
  const season = await loadSeason(context, id);
  return season?.leagueId === leagueId ? season : refuseUnknown(["season", id]);
}

/** The first instant of a season and the first after it, as SQL takes them. Without a season, all time. */
export async function periodOf(
  context: Context,
  leagueId: string,
  seasonId: string | undefined,
): Promise<[from: string, to: string]> {
  if (seasonId === undefined) return ["-infinity", "infinity"];
  const { startsAt, endsAt } = await requireSeason(context, leagueId, seasonId);
  return [startsAt.toISOString(), endsAt.toISOString()];
}

/** The same days begin and end at other instants in another time zone. */
export async function moveSeasons(transaction: Transaction, league: LeagueRow): Promise<void> {
  for (const season of await transaction.season.findMany({ where: { leagueId: league.id } })) {
    await reviseSeason(transaction, league, season, {});
  }
}

async function reviseSeason(
  transaction: Transaction,
  league: LeagueRow,
  before: SeasonRow,
  changes: Partial<Season>,
): Promise<SeasonRow> {
  const data = seasonColumns({ ...presentSeason(before), ...changes }, league);
  const after = await transaction.season.update({ where: { id: before.id }, data });
  await recountSeason(
    transaction,
    after,
    [before.startsAt, after.startsAt],
    [before.endsAt, after.endsAt],
  );
  return after;
}

const output = z.strictObject({ season: Season.describe("The season.") });

async function changeSeason(
  context: Context,
  id: string,
  commit: Commit<{ season: Season }>,
  change: (transaction: Transaction, league: LeagueRow, season: SeasonRow) => Promise<SeasonRow>,
): Promise<{ season: Season }> {
  const { leagueId } = await authorize(
    context,
    "ORGANIZER",
    ["season", id],
    loadSeason(context, id),
  );
  return commit.inLeague(leagueId, async (transaction, league) => {
    const season =
      (await transaction.season.findUnique({ where: { id } })) ?? refuseUnknown(["season", id]);
    return { season: presentSeason(await change(transaction, league, season)) };
  });
}

export const createSeason = write("createSeason", {
  description:
    "Adds a season. Games already played on its days count in it at once. Needs an organizer's key.",
  isSlow: true,
  cost: costs.heavyMutation,
  input: z.strictObject({ leagueId: LeagueId, name, startsOn, endsOn }),
  output,
  async run(context, { leagueId, ...season }, commit) {
    await authorizeLeague(context, "ORGANIZER", leagueId);
    return commit.inLeague(leagueId, async (transaction, league) => {
      if ((await transaction.season.count({ where: { leagueId } })) >= limits.seasonsInLeague) {
        refuse(
          "LIMIT_EXCEEDED",
          `A league holds at most ${limits.seasonsInLeague} seasons. Delete one first.`,
          { limit: limits.seasonsInLeague },
        );
      }
      const created = await transaction.season.create({ data: seasonColumns(season, league) });
      await countNewSeason(transaction, created);
      return { season: presentSeason(created) };
    });
  },
});

export const updateSeason = write("updateSeason", {
  description: "Renames a season or moves its days. Needs an organizer's key.",
  isSlow: true,
  cost: costs.heavyMutation,
  input: z.strictObject({
    id,
    name: name.optional(),
    startsOn: startsOn.optional(),
    endsOn: endsOn.optional(),
  }),
  output,
  run: (context, { id, ...changes }, commit) =>
    changeSeason(context, id, commit, (transaction, league, season) =>
      reviseSeason(transaction, league, season, changes),
    ),
});

export const deleteSeason = write("deleteSeason", {
  description: "Deletes a season, and none of its games. Needs an organizer's key.",
  isSlow: true,
  input: z.strictObject({ id }),
  output,
  run: (context, { id }, commit) =>
    changeSeason(context, id, commit, async ({ season, total }) => {
      await total.deleteMany({ where: { periodId: id } });
      return season.delete({ where: { id } });
    }),
});

export const leagueSeasons = relation({
  description: `The league's seasons, latest first. There are at most ${limits.seasonsInLeague}.`,
  input: NoInput,
  output: z.array(Season),
  async run(context, { id: leagueId }: League) {
    await authorizeLeague(context, "PUBLIC", leagueId);
    const seasons = await context.database.prisma.season.findMany({
      where: { leagueId },
      orderBy: [{ startsOn: "desc" }, { id: "desc" }],
    });
    return seasons.map(presentSeason);
  },
});
