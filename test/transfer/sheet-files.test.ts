import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "@jest/globals";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { limits } from "../../src/limits.ts";
import { sheetLimits } from "../../src/transfer/sheets/limits.ts";
import { type TestLeague, useRollbook } from "../support/rollbook.ts";
import { lines, nightsIn, send, skipsIn, tryResults, tryRoster, workbook } from "./sheets.ts";

const rollbook = useRollbook();
let league: TestLeague;
beforeAll(async () => {
  league = await rollbook.league("");
});

const SHEET_1 = "xl/worksheets/sheet1.xml";
const MARCH = new Date("2024-03-15");
const NIGHT = [
  ["Date", "Player", "Wins"],
  [MARCH, "Ann", 4],
  [null, "Bea", 2],
];
const READ = ["2024-03-15 Ann, Bea"];

function edited(book, path, from, to) {
  const parts = unzipSync(new Uint8Array(book));
  const xml = strFromU8(parts[path]);
  expect(xml).toMatch(from);
  return zipSync({ ...parts, [path]: strToU8(xml.replace(from, to)) });
}

const withRow = async (xml) =>
  edited(await workbook({ Nights: NIGHT }), SHEET_1, "</sheetData>", `${xml}</sheetData>`);

test.each([
  ["UTF-8", Buffer.from("Name\nRenée\nO’Day")],
  ["Windows-1252", Buffer.from("Name\r\nRen\xe9e\r\nO\x92Day\r\n", "latin1")],
  ["UTF-16", Buffer.from("\uFEFFName\tPhone\r\nRenée\t1\r\nO’Day\t2\r\n", "utf16le")],
])("text in %s keeps its letters", async (_, bytes) => {
  expect((await tryRoster(league, bytes)).newPlayers).toEqual(["Renée", "O’Day"]);
});

test("an accent far down a file decides its encoding too", async () => {
  const filler = `${"-".repeat(1000)}\n`.repeat(300);
  const { newPlayers } = await tryRoster(league, Buffer.from(`Name\n${filler}Zoë`));
  expect(newPlayers).toEqual(["Zoë"]);
});

test("empty cells beyond the last column are only padding", async () => {
  const padding = ",".repeat(20_000);
  expect((await tryRoster(league, `Name${padding} / Ann${padding}`)).newPlayers).toEqual(["Ann"]);
});

test("a workbook is read through GraphQL", async () => {
  const file = readFileSync("test/transfer/workbook.xlsx", "base64");
  const input = { leagueId: league.id, kind: "BUNCO", dryRun: true, file };
  expect(await league.mutate("importResults", input, "nights { date winners }")).toEqual({
    nights: [{ date: "2024-03-15", winners: ["Ann"] }],
  });
  const query = `query ($id: ID!, $file: String) { inspectSheet(leagueId: $id, file: $file) { contents kind } }`;
  expect(await league.graphql(query, { id: league.id, file })).toEqual({
    inspectSheet: { contents: "RESULTS", kind: "BUNCO" },
  });
  await expect(league.mutate("importResults", { ...input, csv: "" })).rejects.toThrow("either");
  await expect(league.mutate("importResults", { ...input, file: "a,b" })).rejects.toThrow("base64");
});

test("a workbook's formulas give their values, and its date cells can be headings", async () => {
  const book = await workbook({
    Nights: [
      ["Name", MARCH],
      ["Ann", 77],
      ["Bea", 2],
    ],
  });
  const formula = edited(book, SHEET_1, "<v>77</v>", "<f>0.4*10</f><v>4.0000000000000009</v>");
  expect(nightsIn(await tryResults(league, formula))).toEqual(READ);
});

test.each([
  ["A", "#REF!", '"#REF!" is not a date'],
  ["B", "#N/A", `"#N/A" is a formula's error`],
  ["C", "#VALUE!", 'whole number, not "#VALUE!"'],
])(
  "a formula's error in column %s is refused, in a workbook as in CSV",
  async (column, error, message) => {
    const row = { A: "2024-03-15", B: "Cat", C: "0", [column]: error };
    const cells = Object.entries(row).map(
      ([letter, value]) =>
        `<c r="${letter}4" t="${value === error ? "e" : "str"}"><f>Z1</f><v>${value}</v></c>`,
    );
    const csv = `Date,Player,Wins / 2024-03-15,Ann,4 / ,Bea,2 / ${Object.values(row)}`;
    for (const file of [await withRow(`<row r="4">${cells.join("")}</row>`), csv]) {
      expect(await tryResults(league, file)).toMatchObject({
        detail: expect.stringContaining(message),
        details: { row: 4 },
      });
    }
  },
);

test("the sheet that fits is taken, and if several do the caller is asked", async () => {
  const night = [
    ["Name", "Wins"],
    ["Ann", 1],
    ["Bea", 5],
  ];
  const others = {
    Notes: [["Bring dice"]],
    Standings: night,
    Members: [["Name"], ["Ann"], ["Cat"]],
    Farkle: [
      ["Date", "Ann", "Bea"],
      [MARCH, 500, 10000],
    ],
  };
  const book = await workbook({ ...others, Nights: NIGHT });
  expect(await tryResults(league, book)).toMatchObject({
    sheet: "Nights",
    sheets: [...Object.keys(others), "Nights"],
  });
  expect(await tryResults(league, book, { kind: "FARKLE" })).toMatchObject({ sheet: "Farkle" });
  expect((await tryRoster(league, book)).newPlayers).toEqual(["Ann", "Cat"]);

  const two = await workbook({ Nights: NIGHT, "4-19-2024": night });
  expect(await tryResults(league, two)).toMatchObject({
    detail: expect.stringContaining('"Nights", "4-19-2024"'),
    details: { field: "sheet" },
  });
  expect(await send(league, "inspect", two)).toMatchObject({ needs: "sheet" });
  expect(nightsIn(await tryResults(league, two, { sheet: "4-19-2024" }))).toEqual([
    "2024-04-19 Bea, Ann",
  ]);
  expect((await tryResults(league, two, { sheet: "May" })).detail).toContain('no sheet "May"');
  const hidden = edited(two, "xl/workbook.xml", 'name="4-19-2024"', '$& state="hidden"');
  expect(nightsIn(await tryResults(league, hidden))).toEqual(READ);
});

test("of a workbook with a sheet for each figure, the wins are read", async () => {
  const grid = (ann, bea) => [
    ["Name", MARCH],
    ["Ann", ann],
    ["Bea", bea],
  ];
  const book = await workbook({ Buncos: grid(0, 3), Nights: grid(4, 2), Losses: grid(2, 4) });
  expect(nightsIn(await tryResults(league, book))).toEqual(READ);
  expect(await send(league, "inspect", book, { sheet: "Buncos" })).toMatchObject({
    kind: "BUNCO",
    problem: expect.stringContaining("the cells are buncos"),
  });
});

test("styles at the far end of a sheet are not cells", async () => {
  const book = await withRow('<row r="1048576"><c r="XFD1048576" s="1"/></row>');
  expect(nightsIn(await tryResults(league, book))).toEqual(READ);
});

test("a long workbook keeps every row in its place", async () => {
  const rows = Array.from({ length: 3000 }, (_, row) => [`P${row}`, ...Array(8).fill(row)]);
  const book = await workbook({ Roster: [["Name"], ...rows, ["Total"]] });
  const report = await tryRoster(league, book);
  expect(report.newPlayers).toEqual(rows.map(([name]) => name));
  expect(skipsIn(report)).toEqual(["3002 TOTAL"]);
});

const cellAt = (column, row) => `<row r="${row}"><c r="${column}${row}"><v>1</v></c></row>`;

test.each([
  [limits.csvColumns, async () => `Date,Player,Wins${",x".repeat(198)}`],
  [limits.csvColumns, () => withRow(cellAt("GS", 9))],
  [limits.csvRows, () => withRow(cellAt("A", 999_999_999))],
  [sheetLimits.cellsInWorkbook, () => withRow(cellAt("GR", 20_000))],
  [sheetLimits.unpackedBytes, () => withRow(" ".repeat(sheetLimits.unpackedBytes))],
])("a file past the limit of %i is refused", async (limit, file) => {
  expect(await tryResults(league, await file())).toMatchObject({
    code: "LIMIT_EXCEEDED",
    details: { limit },
  });
});

test.each([
  ["is damaged", async () => (await workbook({ NIGHT })).subarray(0, 900)],
  ["not an .xlsx", async () => zipSync({ "content.xml": strToU8("<a/>") })],
  ["neither plain text", async () => Buffer.from("d0cf11e0a1b11ae1".padEnd(1024, "0"), "hex")],
  ["neither plain text", async () => "{\\rtf1\\ansi / Ann\\ / Bea}"],
  ["neither plain text", async () => "<html><table> / <tr><td>Ann</td></tr> / </table></html>"],
])("another kind of file is refused: %s", async (message, file) => {
  expect(await tryResults(league, await file())).toMatchObject({
    detail: expect.stringContaining(message),
    details: { field: "file" },
  });
});

// biome-ignore format: a table
test.each([
  ["a bare list", "Ann Lee / Bea Ray / Cora Diaz (sub)"],
  ["a numbered list under a title", "Tuesday Bunco / 1. Ann Lee / 2. Bea Ray / Substitutes: / 3) Cora Diaz"],
  ["a title that stands apart", "The Dice Divas /  / Ann Lee / Bea Ray / Cora Diaz - guest"],
  ["sections", "Members / Ann Lee / Bea Ray / Open spot / Subs / Cora Diaz / Former members / Dot Fox / Total: 4"],
  ["no header, and more columns", "1,Ann Lee,12 Elm St, / 2,Bea Ray,bea@example.com, / 3,Cora Diaz,555-0103,sub"],
  ["contact details on lines of their own", "Ann Lee / (555) 555-0101 / Bea Ray / bea@example.com / Cora Diaz (sub) / +1 555 555 0103"],
  ["a status", "Name,Status / Ann Lee,Member / Bea Ray, / Cora Diaz,Sub / Dot Fox,Inactive"],
  ["a second header for subs", "Name,Phone / Ann Lee,555-0101 / Bea Ray,555-0102 / Sub name,Phone / Cora Diaz,555-0103"],
  ["a heading for subs", "Name,Phone / Ann Lee,555-0101 / Bea Ray,555-0102 / , / SUBS, / Cora Diaz,555-0103"],
  ["addresses", 'Member #,Name,Address,Sub? / 1,Ann Lee,"12 Elm St, Apt 4",N / 2,Bea Ray,"9 Oak Ave\nTown",N / 3,Cora Diaz,,Y'],
  ["subs in their own column", "Members,Subs / Ann Lee, / Bea Ray,Cora Diaz"],
  ["a number and two names", "Player,First,Last,Type / 1,Ann,Lee,Regular / 2,Bea,Ray,Regular / 3,Cora,Diaz,Alternate"],
])("a roster is read from %s", async (_, sheet) => {
  expect(await tryRoster(league, sheet)).toMatchObject({
    newPlayers: ["Ann Lee", "Bea Ray", "Cora Diaz"],
    newGuests: ["Cora Diaz"],
  });
  expect(await send(league, "inspect", sheet)).toMatchObject({ contents: "ROSTER", problem: null });
});

test("a list may start with its subs", async () => {
  expect(await tryRoster(league, "Subs / Cora / Players / Ann")).toMatchObject({
    newPlayers: ["Cora", "Ann"],
    newGuests: ["Cora"],
  });
});

test("a list keeps surnames first, and asks about what is unclear", async () => {
  expect((await tryRoster(league, "Lee, Ann / Ray, Bea")).newPlayers).toEqual([
    "Lee, Ann",
    "Ray, Bea",
  ]);
  const parts = "Ann,Lee / Bea,Ray";
  expect((await tryRoster(league, parts)).detail).toContain("(column 1) and (column 2)");
  const columns = [
    { number: 1, role: "FIRST_NAME" },
    { number: 2, role: "LAST_NAME" },
  ];
  expect((await tryRoster(league, parts, { columns })).newPlayers).toEqual(["Ann Lee", "Bea Ray"]);

  const foreign = "Nombre,Tel / Ann,555 / Bea,556";
  expect((await tryRoster(league, foreign)).detail).toContain('headings are "Nombre", "Tel"');
  const named = { columns: [{ number: 1, role: "NAME" }] };
  expect((await tryRoster(league, foreign, named)).newPlayers).toEqual(["Ann", "Bea"]);
});

test("a list in the query string may be repeated, and a broken one is refused by name", async () => {
  const post = (query) =>
    league.post(`${league.path}/roster.csv?dryRun=true&${query}`, lines("Ann / Bea / Cat"));
  expect((await post("skipRows=1&skipRows=3")).newPlayers).toEqual(["Bea"]);
  await expect(post("columns=Name")).rejects.toThrow("`columns.0` must be an object");
});
