import { quote } from "../../core/input.ts";
import type { SheetColumns } from "../../kinds/common/columns.ts";
import { vocabulary } from "../../kinds/common/columns.ts";
import { isNumber, marksIn } from "./cells.ts";
import { datesIn, isDate, isMonth, OTHER_OCCASIONS } from "./dates.ts";
import { figureHeaded, findFigures } from "./figure-columns.ts";
import { isGameName } from "./game-names.ts";
import { findNightColumns } from "./night-columns.ts";
import { isTotal, looksLikeName } from "./people.ts";
import { findPlayerColumns } from "./player-columns.ts";
import {
  findNames,
  findRole,
  freeColumns,
  giveRole,
  isHeadedFor,
  NAME_FINDERS,
  type RoleFinder,
  requireRolesOnce,
} from "./roles.ts";
import { findSeatColumns } from "./seat-columns.ts";
import {
  type Column,
  columnFor,
  mostly,
  setFault,
  type Table,
  type TableReader,
  textOf,
  whatWasFound,
} from "./table.ts";
import type { Layout } from "./types.ts";
import { findGameColumns, otherFigureInTitle } from "./wide-layouts.ts";
import { plain } from "./words.ts";

const holdsDates = (column: Column): boolean =>
  mostly(column, (cell) => isDate(cell) || isTotal(cell)) && column.samples.some(isDate);
const namesGames = ({ samples }: Column): boolean => samples.some(isGameName);

const DATE: RoleFinder = {
  role: "DATE",
  headings: vocabulary("date gamedate dateplayed playedon played gamenight night day"),
  looseHeadings: vocabulary(`dates month when week weekof timestamp datetime playedat eventdate
    meeting meetingdate dateofgame`),
  suits: holdsDates,
  // "Played" may count games, and "Night" number them.
  insists: ({ label, samples }) => plain(label).includes("date") || samples.some(isDate),
};
const GAME: RoleFinder = {
  role: "GAME",
  headings: vocabulary("game gameid gameno gamenumber"),
  looseHeadings: vocabulary("gamenum match matchno"),
  suits: (column) => column.samples.length > 0 && !namesGames(column),
};
const LABELS: RoleFinder[] = [
  GAME,
  {
    role: "GAME_NAME",
    headings: [],
    looseHeadings: vocabulary("game gamename gametype gameplayed whichgame type kind activity"),
    suits: namesGames,
  },
  { role: "TABLE", headings: [], looseHeadings: vocabulary("table tableno tablenumber tbl") },
  { role: "ROUND", headings: [], looseHeadings: vocabulary("round roundno rd set turn") },
];

/** A title such as "Standings as of 3/15/2024" does not date a night. */
const NOT_A_NIGHT = new RegExp(
  `\\b(${OTHER_OCCASIONS}|through|thru|until|to date|standings|season(?! (finale|opener|kick))|totals|ytd)\\b`,
  "i",
);
/** Without a year, April, May, June and August may be players who stayed at home. */
const MONTH_HEADING = /^(?!(april|may|june|august)$)(\p{L}{5,}|july|\p{L}+ 20\d\d)$/iu;

export function resultsReader(game: SheetColumns, statedDate?: string): TableReader {
  const finders = [...NAME_FINDERS, DATE, ...LABELS, ...game.figures];
  return {
    isHeading: (cell) => finders.some((finder) => isHeadedFor(finder, cell)),
    isSubheading: (cell) => figureHeaded(game, cell) !== undefined,
    layOut(table) {
      table.layout = findLayout(table, game);
      if (!table.layout) return reportMissing(table, game);
      requireRolesOnce(table);
      requireDecidingFigure(table, game);
      const isDated = table.columns.some(({ role, group }) => role === "DATE" || group?.date);
      if (isDated || statedDate || titleDate(table) || hasDateRows(table)) return;
      table.layout = undefined;
      setFault(
        table,
        `Nothing gives the date. ${whatWasFound(table)} Add a Date column, give one the role DATE in \`columns\`, or for a single night set \`date\`.`,
        "date",
      );
    },
  };
}

function findLayout(table: Table, game: SheetColumns): Layout | undefined {
  // Without a header, only the caller's mapping can say what the columns are.
  const unheaded = (suits: (column: Column) => boolean): Column[] =>
    table.headerIndex < 0 ? [] : freeColumns(table).filter((each) => !each.heading && suits(each));
  const hasDates =
    findRole(table, DATE) ?? giveRole(table, "DATE", unheaded(holdsDates).slice(0, 1));
  for (const finder of LABELS) findRole(table, finder);
  if (findSeatColumns(table, game)) return "ROW_PER_GAME";

  // A table may stand anywhere on its sheet.
  const margin = table.columns.findIndex(({ heading, samples }) => heading || samples.length > 0);
  const holdsNames = (column: Column): boolean =>
    column.index < margin + 2 && mostly(column, looksLikeName);
  if (!findNames(table) && !giveRole(table, "NAME", unheaded(holdsNames))) {
    // With a row for each round or turn, the columns hold no final figures.
    const hasPlayers = hasDates && !columnFor(table, "ROUND") && findPlayerColumns(table, game);
    if (hasPlayers) return "COLUMN_PER_PLAYER";
    findFigures(table, game);
    return undefined;
  }
  if (!hasDates && findNightColumns(table, game)) return "COLUMN_PER_NIGHT";
  if (findGameColumns(table, game)) return "COLUMN_PER_GAME";
  return findFigures(table, game) ? "ROW_PER_PLAYER" : undefined;
}

function requireDecidingFigure(table: Table, game: SheetColumns): void {
  const other = otherFigureInTitle(table, game);
  if (!other) return;
  const [{ field, role }] = game.figures;
  setFault(
    table,
    `${quote(other.title)} says that the cells are ${other.figure.field}, but a night needs its ${field}. If they are ${field}, change the title, or give one of their columns the role ${role} in \`columns\`.`,
  );
}

function reportMissing(table: Table, { figures: [deciding] }: SheetColumns): void {
  const has = (...roles: string[]): boolean => roles.some((role) => columnFor(table, role));
  const missing = [
    ...(has("NAME", "FIRST_NAME") ? [] : ["NAME"]),
    ...(has(deciding.role, "MARK") ? [] : [deciding.role]),
  ];
  const wayOut = table.headerIndex < 0 ? "Add a header row" : "Rename the columns";
  setFault(
    table,
    `No column has the role ${missing.join(" or ")}. ${whatWasFound(table)} ${wayOut}, or give them roles in \`columns\`.`,
  );
}

/** The date of a sheet that holds one night. */
export function titleDate({ titles, sheet }: Table): string | undefined {
  const usable = titles.filter((title) => !NOT_A_NIGHT.test(title));
  const above = usable.filter((title) => title !== sheet.name).flatMap(datesIn);
  const dates = new Set(above.length > 0 ? above : usable.flatMap(datesIn));
  return dates.size === 1 ? [...dates][0] : undefined;
}

/** In a sheet without a Date column, a row that only gives a date starts a night. */
export function dateOfHeadingRow(cells: readonly string[]): string | undefined {
  const first = cells.find(Boolean) ?? "";
  if (MONTH_HEADING.test(first) && isMonth(first.toLowerCase().replace(/ .*/, ""))) {
    return first === textOf(cells) ? first : undefined;
  }
  if (!/\d|date|night|day$/i.test(first)) return undefined;
  const text = textOf(cells);
  const [date, another] = datesIn(text);
  if (!date || another || NOT_A_NIGHT.test(text)) return undefined;
  const others = text.replace(date, "").split(", ");
  const isTitle = datesIn(first).length > 0 || /\b(date|night)\b|day$/i.test(first);
  return isTitle && !others.some((cell) => isNumber(cell) || marksIn(cell)) ? date : undefined;
}

function hasDateRows({ sheet, headerIndex }: Table): boolean {
  const first = sheet.rows.slice(headerIndex + 1).find((row) => row.some(Boolean));
  return dateOfHeadingRow(first ?? []) !== undefined;
}
