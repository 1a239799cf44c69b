import { quote } from "../../core/input.ts";
import type { SheetColumns } from "../../kinds/common/columns.ts";
import { Refusal, refuseInput } from "../../rules/refusal.ts";
import { areLikely } from "./figure-columns.ts";
import { namesAnyGame, namesGame } from "./game-names.ts";
import { resultsReader } from "./results-table.ts";
import { rosterReader } from "./roster-table.ts";
import type { Sheet } from "./sheet.ts";
import { columnFor, findTable, isRead, type Table, type TableReader } from "./table.ts";
import type { TableOptions } from "./types.ts";
import { otherFigureInTitle } from "./wide-layouts.ts";

/** The sheet that fits best, and how well: 0 if it does not hold what is looked for. */
export interface Choice {
  table: Table;
  fit: number;
}

export function chooseResults(
  sheets: readonly Sheet[],
  game: SheetColumns,
  options: TableOptions & { date?: string },
): Promise<Choice> {
  return choose(sheets, resultsReader(game, options.date), options, (table) => {
    const name = table.sheet.name ?? "";
    if (namesAnyGame(name) && !namesGame(name, game)) return 1;
    const deciding = table.columns.filter(({ role }) => role === game.figures[0].role);
    return areLikely(deciding, game) && !otherFigureInTitle(table, game) ? 3 : 2;
  });
}

export function chooseRoster(sheets: readonly Sheet[], options: TableOptions): Promise<Choice> {
  return choose(sheets, rosterReader, options, (table) => {
    if (/roster|member|player|contact|sub/i.test(table.sheet.name ?? "")) return 3;
    const names = columnFor(table, "NAME")?.samples ?? [];
    return table.layout === "LIST" || new Set(names).size < names.length ? 1 : 2;
  });
}

/** Takes the sheet that the caller names, or else the one visible sheet that fits best. */
async function choose(
  sheets: readonly Sheet[],
  reader: TableReader,
  { sheet: wanted, columns }: TableOptions,
  fitOf: (table: Table) => number,
): Promise<Choice> {
  const choices: Choice[] = [];
  for (const sheet of offered(sheets, wanted)) {
    const table = await findTable(sheet, reader, columns);
    choices.push({ table, fit: table.layout ? fitOf(table) : 0 });
  }
  const columnsRead = ({ table }: Choice): number => table.columns.filter(isRead).length;
  const [best] = choices.toSorted(
    (a, b) => b.fit - a.fit || (a.fit === 0 ? columnsRead(b) - columnsRead(a) : 0),
  ) as [Choice];
  const equals = choices.filter(({ fit }) => fit === best.fit).map(({ table }) => table.sheet);
  const { table } = best;
  if (best.fit > 0 && equals.length > 1) {
    const message = `Several sheets fit: ${namesOf(equals)}. Import each in turn, by its name in \`sheet\`.`;
    table.fault = new Refusal("BAD_USER_INPUT", message, { field: "sheet" });
  } else if (table.fault && sheets.length > 1) {
    const { code, message, details } = table.fault;
    table.fault = new Refusal(code, `Sheet ${quote(table.sheet.name)}. ${message}`, details);
  }
  return best;
}

function offered(sheets: readonly Sheet[], wanted: string | undefined): readonly Sheet[] {
  if (wanted === undefined) {
    const visible = sheets.filter(({ isHidden }) => !isHidden);
    return visible.length > 0 ? visible : sheets;
  }
  // A workbook's sheets cannot differ only in case.
  const named = sheets.filter(({ name }) => name?.toLowerCase() === wanted.toLowerCase());
  if (named.length > 0) return named.slice(0, 1);
  const has = sheets[0]?.name === null ? "It is no workbook" : `It has ${namesOf(sheets)}`;
  return refuseInput(`The file has no sheet ${quote(wanted)}. ${has}.`, { field: "sheet" });
}

function namesOf(sheets: readonly Sheet[]): string {
  return sheets.map(({ name }) => quote(name)).join(", ");
}
