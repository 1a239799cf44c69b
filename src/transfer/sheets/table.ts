import { quote } from "../../core/input.ts";
import { pause } from "../../core/plain.ts";
import { limits } from "../../limits.ts";
import { Refusal, refuseInput } from "../../rules/refusal.ts";
import { isNumber, isUnknown, marksIn, saysAbsent } from "./cells.ts";
import { eachRow } from "./each-row.ts";
import { sheetLimits } from "./limits.ts";
import { refuseRows, type Sheet, widthOf } from "./sheet.ts";
import type { ColumnMapping, Layout } from "./types.ts";
import { asLabel, plain } from "./words.ts";

export interface Column {
  /** From 0. */
  index: number;
  heading: string;
  /** In a header of two rows, the two parts of the heading. Otherwise `label` is all of it. */
  over: string;
  label: string;
  /** Its first cells that say something. */
  samples: string[];
  /** A value of `ColumnRole`. */
  role?: string;
  /** How the caller named it, if the role is the caller's. */
  mappedBy?: "number" | "heading";
  /** Another column fits its role just as well. */
  isDisputed?: true;
  /** Where a row holds several cards, which of them this column belongs to. */
  group?: Group;
}

/** The columns of one card in a row that holds several, and what their heading says of it. */
export interface Group {
  date?: string;
  player?: string;
  game?: string;
}

/** A sheet, with its header found and its columns given their roles. */
export interface Table {
  sheet: Sheet;
  /** The header's row, or its lower row, from 0. It is -1 if there is none. */
  headerIndex: number;
  /** The sheet's name and the rows above the header. */
  titles: string[];
  columns: Column[];
  /** Missing if the sheet lacks what is needed. */
  layout?: Layout;
  /** Why it cannot be read as it stands. */
  fault?: Refusal;
}

/** What is being looked for in a sheet: a roster, or one game's results. */
export interface TableReader {
  isHeading(cell: string): boolean;
  /** Whether a heading may stand under a wider one, in a header of two rows. */
  isSubheading(cell: string): boolean;
  /** Sets the columns' roles, and the table's layout or its fault. */
  layOut(table: Table): void;
}

export interface Row {
  /** As a spreadsheet numbers it, from 1. */
  number: number;
  cells: readonly string[];
}

const SAMPLED_ROWS = 200;
// Empty, or a line drawn across the sheet.
const RULED = /^([-=_*~`]{3,})?$/;
const MOST_HEADINGS_SHOWN = 12;

/** Takes for the header the row under which the sheet reads best. */
export async function findTable(
  sheet: Sheet,
  reader: TableReader,
  mappings: readonly ColumnMapping[] = [],
): Promise<Table> {
  const top = sheet.rows.slice(0, sheetLimits.titleRows);
  const mapped = new Set(mappings.flatMap(({ heading }) => (heading ? plain(heading) : [])));
  const isHeading = (cell: string): boolean =>
    !marksIn(cell) && (reader.isHeading(cell) || mapped.has(plain(cell)));
  const isLowerRow = (index: number): boolean => isUnder(top[index - 1], top[index], reader);
  const headers = top
    .map((row, index) => ({
      index,
      headings: new Set(row.filter(isHeading)).size,
      width: row.filter(Boolean).length,
    }))
    .filter(({ index, width }) => width > 0 && !isLowerRow(index + 1))
    .filter(({ index, headings }) => headings > 0 || !top[index]?.some(isNumber))
    .sort((a, b) => b.headings - a.headings || b.width - a.width);

  const tables: Table[] = [];
  for (const index of [...headers.map(({ index }) => index), -1]) {
    await pause();
    const table = tableUnder(sheet, index, isLowerRow(index));
    applyMappings(table, mappings);
    reader.layOut(table);
    if (table.layout) return table;
    tables.push(table);
  }
  return tables[0] as Table;
}

/** Whether two rows make one header, as when each night's date is merged over its Wins and Losses. */
function isUnder(upper: string[] = [], lower: string[] = [], reader: TableReader): boolean {
  const first = lower.findIndex(reader.isSubheading);
  if (first < 1 || !upper[first] || reader.isSubheading(upper[first])) return false;
  // Rows of W and L under numbered rounds are no headings.
  if (lower.some(isNumber) || /^\d\d?$/.test(upper[first])) return false;
  const names = lower.slice(0, first).filter(Boolean);
  const repeats = lower.slice(first + 1).includes(lower[first] as string);
  return names.length === 0 || (repeats && names.some(reader.isHeading));
}

function tableUnder(sheet: Sheet, headerIndex: number, hasTwoRows: boolean): Table {
  const { rows, name } = sheet;
  const lower = rows[headerIndex]?.map(asLabel) ?? [];
  const upper = (hasTwoRows && rows[headerIndex - 1]?.map(asLabel)) || [];
  const body = rows.slice(headerIndex + 1, headerIndex + 1 + SAMPLED_ROWS);
  const width = Math.max(...[upper, lower, ...body].map(widthOf));
  let over = "";
  const columns = Array.from({ length: width }, (_, index): Column => {
    // A merged cell's text stands only in its first column.
    over = upper[index] || over;
    const parts = lower[index] ? { over, label: lower[index] } : { over: "", label: upper[index] };
    const label = parts.label ?? "";
    const samples = body
      .map((row) => asLabel(row[index] ?? ""))
      .filter((cell) => cell !== label && !isUnknown(cell) && !RULED.test(cell));
    const heading = `${parts.over} ${label}`.trim();
    return { index, heading, over: parts.over, label, samples };
  });
  const above = rows.slice(0, Math.max(headerIndex - Number(hasTwoRows), 0));
  const titles = [name, ...above.map(textOf)].filter((title): title is string => Boolean(title));
  return { sheet, headerIndex, titles, columns };
}

/** A row as one line. A title with a comma in it often comes as two cells. */
export function textOf(cells: readonly string[]): string {
  return cells.filter(Boolean).join(", ");
}

function applyMappings(table: Table, mappings: readonly ColumnMapping[]): void {
  for (const [entry, { number, heading, role }] of mappings.entries()) {
    const isMeant = (column: Column, spell: (text: string) => string): boolean =>
      (number === undefined || column.index === number - 1) &&
      (heading === undefined || spell(column.heading) === spell(heading));
    const exact = table.columns.filter((column) => isMeant(column, String));
    const meant = exact.length > 0 ? exact : table.columns.filter((each) => isMeant(each, plain));
    const mappedBy = heading === undefined ? "number" : "heading";
    for (const column of meant) Object.assign(column, { role, mappedBy });
    if (meant.length > 0) continue;
    const message = `The sheet has no column ${quote(heading ?? number)}. ${whatWasFound(table)}`;
    setFault(table, message, `columns.${entry}`);
  }
}

/** Keeps the first fault, which is the one to mend first. */
export function setFault(table: Table, message: string, field = "columns"): void {
  const row = table.headerIndex + 1;
  const [prefix, details] = row > 0 ? [`Row ${row}: `, { row, field }] : ["", { field }];
  table.fault ??= new Refusal("BAD_USER_INPUT", prefix + message, details);
}

export function whatWasFound({ columns }: Table): string {
  const headings = columns.flatMap(({ heading }) => (heading ? quote(heading) : []));
  if (headings.length === 0) return "It has no headings.";
  const more = headings.splice(MOST_HEADINGS_SHOWN).length;
  return `Its headings are ${headings.join(", ")}${more > 0 ? ` and ${more} more` : ""}.`;
}

export function columnFor({ columns }: Table, role: string): Column | undefined {
  return columns.find((column) => column.role === role);
}

export function isRead({ role }: Column): boolean {
  return role !== undefined && role !== "IGNORED";
}

/** Whether most of what a column says passes a test. Words such as "absent" are left aside. */
export function mostly({ samples }: Column, test: (cell: string) => boolean): boolean {
  let lead = 0;
  for (const cell of samples) lead += test(cell) ? 1 : saysAbsent(cell) ? 0 : -1;
  return lead > 0;
}

/** The rows under the header, without empty ones, ruled lines and repeats of the header. */
export async function rowsOf(table: Table, skipRows: ReadonlySet<number>): Promise<Row[]> {
  const { sheet, headerIndex, columns, fault } = table;
  if (fault) throw fault;
  const body = sheet.rows.slice(headerIndex + 1);
  if (body.length > limits.csvRows) refuseRows();
  const read = columns.filter(isRead);
  const header = sheet.rows[headerIndex];
  const repeatsHeader = (cells: readonly string[]): boolean =>
    read.every(({ index }) => cells[index]?.toLowerCase() === header?.[index]?.toLowerCase());
  const width = Math.max(header?.length ?? 0, ...read.map(({ index }) => index + 1));
  const rows = body.map((cells, offset) => ({ number: headerIndex + offset + 2, cells }));
  return eachRow(rows, (row) => {
    const { number, cells } = row;
    if (cells.every((cell) => RULED.test(cell))) return undefined;
    if (header && repeatsHeader(cells)) return undefined;
    const stray = header && sheet.separator && cells.slice(width).find(Boolean);
    if (!stray || skipRows.has(number)) return row;
    return refuseInput(
      `${quote(stray)} lies beyond the last heading. Put quotes around a cell that holds ${quote(sheet.separator)}.`,
    );
  });
}

/** A row's cells by role. */
export function cellsByRole(
  cells: readonly string[],
  columns: readonly Column[],
): Partial<Record<string, string>> {
  return Object.fromEntries(columns.map(({ role, index }) => [role, cells[index] ?? ""]));
}
