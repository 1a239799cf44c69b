import { zipSync } from "fflate";
import readXlsx from "read-excel-file/universal";
import { pause } from "../../core/plain.ts";
import { limits } from "../../limits.ts";
import { sumOf } from "../../rules/lists.ts";
import { Refusal, refuse, refuseInput } from "../../rules/refusal.ts";
import { undefused } from "../csv/formulas.ts";
import { sheetLimits } from "./limits.ts";
import { refuseColumns, refuseRows, type Sheet, widthOf } from "./sheet.ts";
import { requireSize, unpack } from "./unpack.ts";

// The library reads all that it is given in one stretch, and fills in every cell up to the farthest.
// So a workbook's rows are measured first, and then handed to it a batch at a time.

const BATCH_LENGTH = 600_000;
const SHEET_TAG = /<(?:\w+:)?sheet\s[^<>]*/g;
const ROW_START = /(?=<(?:\w+:)?row[\s>])/;
const ROW_END = /<\/(?:\w+:)?row>/;
const VALUE = /<(?:\w+:)?(?:v|is)[\s>]/;
const EMPTY_CELL = /<(?:\w+:)?c\s[^<>]*\/>/g;
/** The library reads a formula's error as an empty cell. As text it is refused, as it is in CSV. */
const ERROR_TYPE = /(<(?:\w+:)?c\s(?:[^<>]*\s)?t=)["']e["']/g;
const ADDRESS = /[\s:"']r\s*=\s*["']([A-Z]*)([^"']*)/g;

/** The XML of some rows, by the path of their sheet. */
type Batch = Map<string, string>;

export async function readWorkbook(bytes: Buffer): Promise<Sheet[]> {
  try {
    return await readSheets(await unpack(bytes));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    refuseInput(
      "The file is damaged, or is not an .xlsx workbook. Save it again as .xlsx or CSV.",
      {
        field: "file",
      },
    );
  }
}

async function readSheets(parts: Map<string, Buffer>): Promise<Sheet[]> {
  const worksheets = new Map([...parts].filter(([path]) => path.includes("/worksheets/")));
  const shared = [...parts].filter(([path]) => !worksheets.has(path));
  const sharedSize = sumOf(shared.map(([, bytes]) => bytes.length));
  requireSize(sharedSize, sheetLimits.sharedBytes, "A workbook's text and styles");
  const tags = String(parts.get("xl/workbook.xml")).match(SHEET_TAG) ?? [];
  requireAtMost(Math.max(tags.length, worksheets.size), sheetLimits.sheetsInWorkbook, "sheets");

  const sheets: Sheet[] = [];
  for (const batch of await batchesOf(worksheets)) {
    const files = [...worksheets.keys()].map((path) => [
      path,
      Buffer.from(`<worksheet><sheetData>${batch.get(path) ?? ""}</sheetData></worksheet>`),
    ]);
    await pause();
    const read = await readXlsx(zipSync(Object.fromEntries([...shared, ...files]), { level: 0 }));
    for (const [index, { sheet: name, data = [] }] of read.entries()) {
      await pause();
      const isHidden = /\sstate=["'](very)?hidden/i.test(tags[index] ?? "");
      sheets[index] ??= { name, isHidden, rows: [] };
      const { rows } = sheets[index];
      for (const row of data.slice(rows.length)) {
        const cells = row.map(textOf);
        rows.push(cells.slice(0, widthOf(cells)));
      }
    }
  }
  if (sheets.length === 0) throw new Error("The workbook has no sheet.");
  return sheets;
}

/** Leaves out rows and cells that have only a style, which can run to the very end of a sheet. */
async function batchesOf(worksheets: Map<string, Buffer>): Promise<Batch[]> {
  let batch: Batch = new Map();
  const batches = [batch];
  let length = 0;
  let cells = 0;
  for (const [path, bytes] of worksheets) {
    const extent = { rows: 0, columns: 0 };
    for (const piece of bytes.toString().split(ROW_START).slice(1)) {
      await pause();
      const end = ROW_END.exec(piece);
      if (!end || !VALUE.test(piece)) continue;
      const row = piece
        .slice(0, end.index + end[0].length)
        .replace(EMPTY_CELL, "")
        .replace(ERROR_TYPE, '$1"str"');
      measure(row, extent);
      if (length > BATCH_LENGTH) {
        [batch, length] = [new Map(), 0];
        batches.push(batch);
      }
      batch.set(path, (batch.get(path) ?? "") + row);
      length += row.length;
    }
    cells += extent.rows * extent.columns;
    requireAtMost(cells, sheetLimits.cellsInWorkbook, "cells");
  }
  return batches;
}

function measure(rowXml: string, extent: { rows: number; columns: number }): void {
  for (const [, letters = "", digits] of rowXml.matchAll(ADDRESS)) {
    const row = Number(digits);
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    if (!Number.isInteger(row)) throw new Error("A cell's address is malformed.");
    if (row > limits.csvRows + sheetLimits.titleRows) refuseRows();
    if (column > limits.csvColumns) refuseColumns(row);
    extent.rows = Math.max(extent.rows, row);
    extent.columns = Math.max(extent.columns, column);
  }
}

function requireAtMost(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  refuse(
    "LIMIT_EXCEEDED",
    `A workbook holds at most ${limit} ${what}. Save the sheet that you need by itself.`,
    { field: "file", limit },
  );
}

function textOf(cell: unknown): string {
  // A date cell has no zone, and comes as that time in UTC. Rounding may leave it a moment early.
  if (cell instanceof Date) return new Date(cell.getTime() + 500).toJSON()?.slice(0, 10) ?? "#####";
  // A spreadsheet shows fifteen digits, which hides the rounding in a formula's value.
  if (typeof cell === "number") return String(Number(cell.toPrecision(15)));
  return undefused(String(cell ?? ""));
}
