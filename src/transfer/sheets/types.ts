import * as z from "zod";
import { choice, Day, Flag, Id, Int, LeagueId, Name, object, Text } from "../../core/types.ts";
import { allKinds } from "../../kinds/index.ts";
import { limits } from "../../limits.ts";
import { sheetLimits } from "./limits.ts";

const figureRoles = allKinds.flatMap(({ spreadsheet }) =>
  spreadsheet.figures.map(({ role, description }): [string, string] => [role, description]),
);

const ColumnRole = choice<string>("ColumnRole", "What a spreadsheet's column holds.", {
  NAME: "A player's name.",
  FIRST_NAME: "Her first name.",
  LAST_NAME: "Her last name.",
  DATE: "The day of a night. It holds for the rows below, until the next.",
  GAME: "What tells apart the games of one day.",
  GAME_NAME: "Which game was played, in a log of several. Other games' rows are skipped.",
  TABLE: "The table. It tells games apart, unless the players moved between tables.",
  ROUND: "The round or set, where a player has a row for each. Her rows are added up.",
  MARK: "W or L for a round. Many columns may have this role.",
  ...Object.fromEntries(figureRoles),
  GUEST: "In a roster: yes for a guest.",
  STATUS: "In a roster: a word such as Member, Sub or Inactive.",
  GUEST_NAME: "In a roster: the names of guests, in a column of their own.",
  IGNORED: "It is not read.",
});

const ColumnMapping = object("ColumnMapping", "The role of a column, named by either or both.", {
  number: Int.min(1).max(limits.csvColumns).optional().describe("Its place: 1 is column A."),
  heading: Text.max(sheetLimits.labelLength).optional().describe("Its heading."),
  role: ColumnRole,
}).refine(
  ({ number, heading }) => number !== undefined || heading !== undefined,
  "must have a `number` or a `heading`",
);
export type ColumnMapping = z.output<typeof ColumnMapping>;

const NameMapping = object("NameMapping", "Whom a name in a spreadsheet stands for.", {
  from: Name.describe("The name in the sheet."),
  to: Name.describe("The player's name. If the league lacks it, she is added."),
});

const RowNumbers = z.array(Int.min(1)).max(limits.csvRows).optional();

export const fileInput = {
  leagueId: LeagueId,
  file: Text.max(4 * Math.ceil(limits.bodyBytes / 3))
    .check(z.base64("must be base64"))
    .optional()
    .describe("The bytes of an .xlsx workbook or a text file, in base64."),
  csv: Text.max(limits.bodyBytes).optional().describe("The file's text, in place of `file`."),
  sheet: Text.max(limits.nameLength)
    .optional()
    .describe("The name of a workbook's sheet. Needed only if several fit."),
  columns: z
    .array(ColumnMapping)
    .max(limits.csvColumns)
    .optional()
    .describe("Roles that you give to columns. The others are read by their headings."),
};

export const rowInput = {
  names: z
    .array(NameMapping)
    .max(limits.namesInRequest)
    .optional()
    .describe("Names to read as others, such as a misspelling or a nickname."),
  skipRows: RowNumbers.describe("Rows to leave out, as the spreadsheet numbers them."),
  keepRows: RowNumbers.describe(
    "Rows to read as players, though they look like a total or a ghost.",
  ),
};

export const NightDate = Day.optional().describe("The day of a night that the sheet gives none.");

export const dateInput = {
  dateOrder: choice("DateOrder", "How to read a date such as 03/04/2024.", {
    MONTH_FIRST: "As March 4.",
    DAY_FIRST: "As 3 April.",
  })
    .optional()
    .describe("Needed only if the file's own dates do not show it."),
  date: NightDate,
  year: Int.min(1970)
    .max(2199)
    .optional()
    .describe("For dates without a year: that of the first night. A season runs on into the next."),
};

const NightNumbers = z.array(Int.min(1)).max(limits.csvRows).optional();

export const nightInput = {
  acceptChanges: Flag.optional().describe(
    "Gives each `CHANGED` night that came from a sheet this sheet's players and figures.",
  ),
  sameNights: NightNumbers.describe(
    "Nights, by `number`, that are the league's game after all. If that came from a sheet, it takes their date, players and figures.",
  ),
  otherNights: NightNumbers.describe(
    "Nights, by `number`, that only look like one of the league's games. They are added.",
  ),
};

type InputOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;
export type FileOptions = InputOf<typeof fileInput>;
export type TableOptions = Pick<FileOptions, "sheet" | "columns">;
export type RowOptions = InputOf<typeof rowInput>;
export type NightOptions = InputOf<typeof nightInput>;
export type DateOptions = InputOf<typeof dateInput>;

const Layout = choice("SheetLayout", "How a spreadsheet is laid out.", {
  ROW_PER_PLAYER: "A row for each player, or for each player's night.",
  COLUMN_PER_NIGHT: "A row for each player, and a column or a group of columns for each night.",
  COLUMN_PER_GAME: "A row for each player's night, and a column for each of its games.",
  COLUMN_PER_PLAYER: "A row for each game, and a column or a group of columns for each player.",
  ROW_PER_GAME: "A row for each game, with its players' names and figures side by side.",
  LIST: "Names without a header.",
});
export type Layout = z.output<typeof Layout>;

const SheetColumn = object("SheetColumn", "A spreadsheet's column, as it was read.", {
  number: Int.describe("Its place: 1 is column A."),
  heading: Text.describe("Empty if it has none. A heading in two rows is joined."),
  role: ColumnRole.nullable().describe("Null if another column fits the same role as well."),
  night: Text.nullable().describe("The date that its heading gives, as written there."),
  player: Text.nullable().describe("The player that its heading names."),
  samples: z.array(Text).describe("Its first few cells."),
});

export const tableReport = {
  sheets: z.array(Text).describe("A workbook's sheets, hidden ones last. Empty for a text file."),
  sheet: Text.nullable().describe("The one that was read."),
  layout: Layout.nullable().describe("Null if no layout fits."),
  headerRow: Int.nullable().describe("The header's last row; null if there is none."),
  columns: z.array(SheetColumn).describe("Each column that has a heading or cells."),
};
export type TableReport = InputOf<typeof tableReport>;

const SkipReason = choice("SkipReason", "Why a part of a spreadsheet was not imported.", {
  TOTAL: "It is a total, a subtotal or an average.",
  HEADING: "It is a title or a note, or heads a section.",
  GHOST: "It stands for an empty seat.",
  ABSENT: "It says that the player did not play.",
  NO_FIGURES: "It has no figures.",
  OTHER_GAME: "It belongs to another game.",
  FORMER_MEMBER: "The roster says that she has left, or is waiting to join.",
  ASKED: "It is in `skipRows`.",
});
export type SkipReason = z.output<typeof SkipReason>;

const Skipped = object("SkippedCells", "A row, or one player's cells in it, that was left out.", {
  row: Int.describe("As the spreadsheet numbers it."),
  column: Int.nullable().describe("Null for a whole row."),
  reason: SkipReason,
  text: Text.describe("Its name, or else its first cell."),
});
export type Skipped = z.output<typeof Skipped>;

const CloseName = object("CloseName", "A new name that may be another's, spelled differently.", {
  name: Text.describe("The new name."),
  closeTo: Text.describe("The other name. If they are one player, map them with `names`."),
  isKnown: Flag.describe("Whether the league has the other name. If not, it is new too."),
});
export type CloseName = z.output<typeof CloseName>;

export const importReport = {
  dryRun: Flag.describe("Whether this only says what would happen."),
  importId: Id.nullable().describe("For `undoSheetImport`. Null if nothing was changed."),
  newPlayers: z.array(Text).describe("The names that the league did not have, now its players."),
  newGuests: z.array(Text).describe("Those of them whom the sheet marks as subs or guests."),
  closeNames: z.array(CloseName).describe(`The first ${sheetLimits.closeNamesInReport}.`),
  ignoredColumns: z.array(Text).describe("The headings of the columns that were not read."),
  skipped: z.array(Skipped).describe("What was left out, and why."),
  ...tableReport,
};

export const ImportedNight = object("ImportedNight", "What became of one game in a spreadsheet.", {
  number: Int.describe("Its place among the file's nights, from 1."),
  row: Int.describe("Its first row, as the spreadsheet numbers it."),
  date: Day.describe("The day it was played."),
  players: Int.describe("How many played."),
  playerNames: z.array(Text).describe("Who played, best first."),
  winners: z.array(Text).describe("Who won, by the sheet's figures."),
  outcome: choice("NightOutcome", "What an import did with a night.", {
    IMPORTED: "It was added.",
    UNBALANCED: "It was added, though its figures do not add up.",
    ALREADY_THERE: "The league has it, so it was not added again.",
    CHANGED: "The league has it with other players or figures, and keeps those.",
    UPDATED: "The league had it, and has taken the sheet's date, players and figures.",
    UNDECIDED:
      "In a dry run: the league has a night just like it on `knownDate`. Put it in `sameNights` or `otherNights`.",
  }),
  gameId: Id.nullable().describe("Its game; null for one that a dry run would add."),
  knownDate: Day.nullable().describe("The day on which the league had that game, if it had it."),
  canUpdate: Flag.describe("Whether that game differs, and can take what the sheet says."),
  message: Text.nullable().describe("What is amiss with the night, if anything."),
});
export type ImportedNight = z.output<typeof ImportedNight>;

export const FormerName = object(
  "FormerName",
  "A name that the league lacks, read as one of its players.",
  {
    name: Text.describe("The name in the sheet."),
    playerName: Text.describe("The player who has its place in a night that the league has."),
  },
);
export type FormerName = z.output<typeof FormerName>;

export const SheetContents = choice("SheetContents", "What a spreadsheet holds.", {
  ROSTER: "Players, for `importRoster`.",
  RESULTS: "Past nights, for `importResults`.",
});
