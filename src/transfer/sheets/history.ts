import * as z from "zod";
import { authorize, authorizeLeague } from "../../core/access.ts";
import { batchedById } from "../../core/context.ts";
import { forwards, pageById, pageOf } from "../../core/paging.ts";
import { DateTime, Day, Id, Int, object } from "../../core/types.ts";
import { relation } from "../../core/use-case.ts";
import { write } from "../../core/write.ts";
import { isoText } from "../../database/database.ts";
import { type Column, column, statement } from "../../database/statement.ts";
import { GameKind } from "../../kinds/index.ts";
import { dayOf } from "../../leagues/calendar.ts";
import type { League } from "../../leagues/league.ts";
import { costs, limits } from "../../limits.ts";
import type { Kind } from "../../rules/kinds.ts";
import { NO_ID } from "../moment.ts";
import { IMPORTS_MOVES } from "./marks.ts";

const SheetImport = object("SheetImport", "One import of a spreadsheet, which can be undone.", {
  id: Id.describe("For `undoSheetImport`."),
  createdAt: DateTime.describe("When it was made."),
  kind: GameKind.nullable().describe("The game whose results it brought; null for a roster."),
  nights: Int.describe("How many games it added."),
  updatedNights: Int.describe("How many older games it gave another date or other figures."),
  players: Int.describe("How many players it added."),
  firstDay: Day.nullable().describe("The day of the earliest of those games, if there are any."),
  lastDay: Day.nullable().describe("The day of the latest."),
});

const selectImports = statement(
  `WITH page AS (
     SELECT id, kind, "createdAt" FROM "SheetImport"
     WHERE "leagueId" = $1::uuid AND id > $2::uuid ORDER BY id LIMIT $3
   ), touched AS (
     SELECT "importId"::text, "playedAt", true AS added FROM "Game" WHERE "importId" IN (SELECT id FROM page)
     UNION ALL
     SELECT m."importId", (SELECT "playedAt" FROM "Game" WHERE id = m."gameId"), false
     FROM (${IMPORTS_MOVES}) m WHERE m.kind <> 'ABANDON' GROUP BY m."importId", m."gameId"
   )
   SELECT id, kind, ${isoText(`"createdAt"`)} AS "createdAt",
     (count(*) FILTER (WHERE added))::int AS nights,
     (count(*) FILTER (WHERE NOT added))::int AS "updatedNights",
     (SELECT count(*) FROM "Player" WHERE "importId" = page.id)::int AS players,
     ${isoText(`min("playedAt")`)} AS first, ${isoText(`max("playedAt")`)} AS last
   FROM page LEFT JOIN touched ON touched."importId" = page.id::text
   GROUP BY id, kind, page."createdAt" ORDER BY id`,
  {
    id: column.text,
    kind: column.text as Column<Kind | null>,
    createdAt: column.text,
    nights: column.integer,
    updatedNights: column.integer,
    players: column.integer,
    first: column.text as Column<string | null>,
    last: column.text as Column<string | null>,
  },
);

export const leagueSheetImports = relation({
  description: "The spreadsheets that were imported, oldest first. Needs an organizer's key.",
  input: z.strictObject(forwards),
  output: pageOf(SheetImport),
  cost: costs.heavyMutation,
  async run(context, { id, timeZone }: League, page) {
    await authorizeLeague(context, "ORGANIZER", id);
    const dayAt = (instant: string | null): string | null =>
      instant && dayOf(new Date(instant), timeZone);
    return pageById(
      page,
      ({ where, take }) => selectImports(context.database.sql, id, where.id?.gt ?? NO_ID, take),
      ({ first, last, ...entry }) => ({ ...entry, firstDay: dayAt(first), lastDay: dayAt(last) }),
    );
  },
});

const loadImport = batchedById((context, ids) =>
  context.database.prisma.sheetImport.findMany({ where: { id: { in: ids } } }),
);

export const undoSheetImport = write("undoSheetImport", {
  description:
    "Takes an import back whole: its games, its changes to older ones, and the players whom only it added. Needs an organizer's key.",
  isSlow: true,
  cost: limits.queryCost / 2,
  input: z.strictObject({ id: Id.describe("The import.") }),
  output: z.strictObject({
    removedNights: Int.describe("How many games were deleted."),
    restoredNights: Int.describe("How many older games had its changes taken back."),
    removedPlayers: Int.describe("How many players were deleted."),
  }),
  async run(context, { id }, commit) {
    const { leagueId } = await authorize(
      context,
      "ORGANIZER",
      ["import", id],
      loadImport(context, id),
    );
    const { undoImport } = await import("./undo.ts");
    return commit.inLeague(leagueId, async (transaction, _league, announceGames) => {
      const { watchedIds, ...counts } = await undoImport(transaction, leagueId, id);
      announceGames(watchedIds);
      return counts;
    });
  },
});
