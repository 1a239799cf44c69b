import * as z from "zod";
import { authorizeLeague } from "../../core/access.ts";
import { Flag, Int, object, Text } from "../../core/types.ts";
import { type UseCase, useCase } from "../../core/use-case.ts";
import { write } from "../../core/write.ts";
import { GameKind } from "../../kinds/index.ts";
import { limits } from "../../limits.ts";
import { importOrTry } from "./trial.ts";
import {
  dateInput,
  FormerName,
  fileInput,
  ImportedNight,
  importReport,
  NightDate,
  nightInput,
  rowInput,
  SheetContents,
  tableReport,
} from "./types.ts";

// The readers are loaded on first use, to keep them and their libraries out of a cold start.

const cost = limits.queryCost / 2;

const importInput = {
  ...fileInput,
  ...rowInput,
  dryRun: Flag.default(false).describe("Checks and reports everything, and stores nothing."),
};

/** Turns `csv` into `file` first, so that a file is the same request however it is sent again. */
function takingText<Taker extends UseCase>(taker: Taker): Taker {
  return {
    ...taker,
    call(context, input) {
      const { csv, ...others } = input as { csv?: unknown; file?: unknown };
      if (typeof csv !== "string" || typeof others.file === "string") {
        return taker.call(context, input);
      }
      return taker.call(context, { ...others, file: Buffer.from(csv).toString("base64") });
    },
  };
}

export const inspectSheet = takingText(
  useCase({
    description:
      "Says what a spreadsheet holds and how its columns would be read, even if an import would refuse them. It changes nothing. Needs an organizer's key.",
    input: z.strictObject({
      ...fileInput,
      contents: SheetContents.optional().describe("What it holds, if you know."),
      kind: GameKind.optional().describe("The game whose results it holds, if you know."),
      date: NightDate,
    }),
    output: object("SheetInspection", "What a spreadsheet holds, and how it would be read.", {
      contents: SheetContents,
      kind: GameKind.nullable().describe("The likeliest game; null for a roster."),
      ...tableReport,
      problem: Text.nullable().describe("Why an import would refuse these columns, if it would."),
      needs: Text.nullable().describe(
        "The input that mends it, such as `columns`, `sheet` or `date`.",
      ),
    }),
    cost,
    async run(context, input) {
      await authorizeLeague(context, "ORGANIZER", input.leagueId);
      return (await import("./inspect.ts")).inspect(input);
    },
  }),
);

export const importRoster = takingText(
  write("importRoster", {
    description:
      "Adds the players in a spreadsheet or a list of names: all of them, or none. Needs an organizer's key.",
    namesPlayers: true,
    input: z.strictObject(importInput),
    output: z.strictObject({
      ...importReport,
      knownPlayers: z.array(Text).describe("The names that the league had, left as they were."),
    }),
    cost,
    async run(context, input, { keep }) {
      await authorizeLeague(context, "ORGANIZER", input.leagueId);
      const { readRosterFile } = await import("./read.ts");
      const { storeRoster } = await import("./store-players.ts");
      const { members, report } = await readRosterFile(context, input);
      return importOrTry(context, input, async (transaction, { id }) => {
        const stored = await storeRoster(transaction, id, members, input.dryRun);
        return keep(transaction, id, { dryRun: input.dryRun, ...stored, ...report });
      });
    },
  }),
);

export const importResults = takingText(
  write("importResults", {
    description:
      "Adds past nights from a spreadsheet: all of them, or none, and never a night twice. It needs dates, players, and the figure that decides the game. Needs an organizer's key.",
    namesPlayers: true,
    input: z.strictObject({ ...importInput, kind: GameKind, ...dateInput, ...nightInput }),
    output: z.strictObject({
      ...importReport,
      nights: z.array(ImportedNight).describe("In the order of the file."),
      formerNames: z
        .array(FormerName)
        .describe("Names from before a rename, a merge or an erasure."),
      skippedRows: z.array(Int).describe("The rows of which nothing was read. `skipped` says why."),
    }),
    cost,
    async run(context, input, { keep }) {
      await authorizeLeague(context, "ORGANIZER", input.leagueId);
      const { readResultsFile } = await import("./read.ts");
      const { storeNights } = await import("./store-nights.ts");
      const { nights, report } = await readResultsFile(context, input);
      return importOrTry(context, input, async (transaction, league, announceGames) => {
        const { watchedIds, ...stored } = await storeNights(transaction, league, nights, input);
        announceGames(watchedIds);
        return keep(transaction, league.id, { dryRun: input.dryRun, ...stored, ...report });
      });
    },
  }),
);
