import { parse } from "csv-parse/sync";
import { quote } from "../../core/input.ts";
import { limits } from "../../limits.ts";
import { Refusal, refuse } from "../../rules/refusal.ts";
import { undefused } from "./formulas.ts";

export interface Row<Column extends string> {
  /** As a spreadsheet numbers it, from 1. */
  number: number;
  /** Without the columns that the sheet lacks. */
  cells: Partial<Record<Column, string>>;
}

export interface Layout<Column extends string> {
  /** What people head each column with, as `plain` writes it. An earlier heading beats a later one. */
  headings: Partial<Record<Column, readonly string[]>>;
  /** The header holds at least one column from each of these. */
  needs: readonly (readonly Column[])[];
  example: string;
}

export interface Sheet<Column extends string> {
  rows: Row<Column>[];
  ignoredColumns: string[];
}

// A sheet of one column has no separator. It is read with the first, which keeps "Lee, Ann" whole.
const SEPARATORS = ["\t", ";", ",", "|"];
// Empty, or a line drawn across the sheet.
const RULED = /^([-=_*~`]{3,})?$/;
const MOST_TITLE_ROWS = 30;
const MOST_FAULTS_SHOWN = 10;

/** Finds the header, whatever the separator and whatever stands above it, and reads the rows below. */
export function readSheet<Column extends string>(
  csv: string,
  layout: Layout<Column>,
): Sheet<Column> {
  if (csv.includes("\0")) {
    refuse("BAD_USER_INPUT", 'The file is not UTF-8 text. Save it as "CSV UTF-8".');
  }
  const { separator, index, headings, places } = findHeader(csv, layout);
  const records = split(csv, separator, { to: index + limits.csvRows + 2 }).slice(index + 1);
  if (records.length > limits.csvRows) {
    refuse(
      "LIMIT_EXCEEDED",
      `A file holds at most ${limits.csvRows} rows. Split it between nights.`,
    );
  }
  const filled = records
    .map((record, offset) => ({ record, number: index + offset + 2 }))
    .filter(({ record }) => record.some((cell) => !RULED.test(cell)))
    .filter(({ record }) => !places.every(([, place]) => record[place] === headings[place]));
  const rows = eachRow(filled, ({ record, number }): Row<Column> => {
    const stray = record.slice(headings.length).find(Boolean);
    if (stray) {
      refuse(
        "BAD_USER_INPUT",
        `${quote(stray)} lies beyond the last heading. Put quotes around a cell that holds ${quote(separator)}.`,
      );
    }
    const cells = places.map(([column, place]) => [column, undefused(record[place] ?? "")]);
    return { number, cells: Object.fromEntries(cells) };
  });
  const isRead = (place: number): boolean => places.some(([, read]) => read === place);
  return { rows, ignoredColumns: headings.filter((heading, place) => heading && !isRead(place)) };
}

/** Reads every row before refusing any, so that one answer names several faults. */
export function eachRow<From extends { number: number }, To>(
  rows: readonly From[],
  read: (row: From) => To | undefined,
): To[] {
  const faults: string[] = [];
  const values: To[] = [];
  for (const row of rows) {
    try {
      const value = read(row);
      if (value !== undefined) values.push(value);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push(`Row ${row.number}: ${error.message}`);
    }
  }
  if (faults.length === 0) return values;
  const unshown = faults.splice(MOST_FAULTS_SHOWN).length;
  if (unshown > 0) faults.push(`Later rows with faults: ${unshown}.`);
  refuse("BAD_USER_INPUT", [...faults, "Nothing was imported."].join("\n"));
}

/** A heading or a word without the case, accents, spacing and signs that people vary. */
export function plain(text: string): string {
  // Accents go first, since normalizing sorts a run of them in quadratic time.
  return text
    .replace(/\p{M}/gu, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}%]/gu, "");
}

interface Header<Column extends string> {
  separator: string;
  index: number;
  headings: string[];
  places: [Column, number][];
}

function findHeader<Column extends string>(csv: string, layout: Layout<Column>): Header<Column> {
  const candidates = SEPARATORS.flatMap((separator) =>
    split(csv, separator, { to: MOST_TITLE_ROWS, skip_records_with_error: true })
      .map((headings, index) => ({ separator, index, headings }))
      .filter(({ headings }) => headings.length <= limits.csvColumns)
      .map((header) => ({ ...header, places: placesIn(header.headings, layout) }))
      .filter(({ places }) =>
        layout.needs.every((any) => places.some(([column]) => any.includes(column))),
      ),
  );
  const width = ({ headings }: Header<Column>): number => headings.filter(Boolean).length;
  const [header] = candidates.sort(
    (a, b) =>
      b.places.length - a.places.length ||
      width(b) - width(a) ||
      b.headings.length - a.headings.length,
  );
  if (!header) {
    refuse(
      "BAD_USER_INPUT",
      `None of the first ${MOST_TITLE_ROWS} rows names the columns. Add a header row such as ${quote(layout.example)}.`,
    );
  }
  const headings = header.headings.map(plain);
  for (const [, place] of header.places) {
    if (headings.lastIndexOf(headings[place] ?? "") === place) continue;
    refuse(
      "BAD_USER_INPUT",
      `Row ${header.index + 1}: two columns are headed ${quote(header.headings[place])}. Rename or remove one.`,
    );
  }
  return header;
}

function placesIn<Column extends string>(
  record: readonly string[],
  layout: Layout<Column>,
): [Column, number][] {
  const headings = record.map(plain);
  const columns = Object.entries(layout.headings) as [Column, string[]][];
  return columns.flatMap(([column, spellings]): [Column, number][] => {
    const found = spellings.find((spelling) => headings.includes(spelling));
    return found ? [[column, headings.indexOf(found)]] : [];
  });
}

function split(
  csv: string,
  delimiter: string,
  options: { to: number; skip_records_with_error?: boolean },
): string[][] {
  try {
    // People type a space after the separator, which would hide the quotes that follow it.
    const records: string[][] = parse(csv, {
      ...options,
      delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      bom: true,
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
    });
    return records.map((record) => record.map((cell) => cell.trim()));
  } catch (error) {
    const row = (error as { records: number }).records + 1;
    refuse(
      "BAD_USER_INPUT",
      `Row ${row}: a quotation mark is never closed, or stands inside a cell. Mend it.`,
    );
  }
}
