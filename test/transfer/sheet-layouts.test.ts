import { beforeAll, describe, expect, test } from "@jest/globals";
import { type TestLeague, useRollbook } from "../support/rollbook.ts";
import { nightsIn, send, skipsIn, tryResults, tryRoster } from "./sheets.ts";

const rollbook = useRollbook();
const FARKLE = { kind: "FARKLE" };

// `club` has two nights of each game. A sheet is read rightly if the league has just its nights.
let club: TestLeague;
let empty: TestLeague;
beforeAll(async () => {
  [club, empty] = [await rollbook.league(""), await rollbook.league("")];
  const bunco =
    "Date,Player,Wins,Losses / 2024-01-19,Ann,4,2 / ,Bea,2,4 / 2024-02-16,Ann,1,5 / ,Bea,5,1";
  const farkle =
    "Date,Player,Total / 2024-01-19,Ann,10250 / ,Bea,3400 / 2024-02-16,Ann,7300 / ,Bea,11000";
  await send(club, "results", bunco, { kind: "BUNCO" });
  await send(club, "results", farkle, FARKLE);
});

// biome-ignore format: a table
const SAME_NIGHTS = [
  ["a number before the name", "Date,Player #,Name,Wins / 2024-01-19,1,Ann,4 / ,2,Bea,2 / 2024-02-16,1,Ann,1 / ,2,Bea,5"],
  ["a member's id and a weekday", "Day,Date,Member,Name,Wins,Won / Fri,1/19/24,M1,Ann,4,yes / ,,M2,Bea,2,no / Fri,2/16/24,M1,Ann,1,no / ,,M2,Bea,5,yes"],
  ["running wins", "Date,Player,Total Wins,W / 2024-01-19,Ann,4,4 / ,Bea,2,2 / 2024-02-16,Ann,5,1 / ,Bea,7,5"],
  ["starting tables", "Date,Table,Player,Wins / 2024-01-19,1,Ann,4 / ,2,Bea,2 / 2024-02-16,2,Ann,1 / ,1,Bea,5"],
  ["a record in one cell", "Date,Player,W-L / 2024-01-19,Ann,4-2 / ,Bea,2-4 / 2024-02-16,Ann,1-5 / ,Bea,5-1"],
  ["absentees", "Date,Player,Wins,Losses / 2024-01-19,Ann,4,2 / ,Bea,2,4 / ,Eve,absent, / ,Fay,DNP,DNP / ,Gil,0,0 / 2024-02-16,Eve,Sick, / ,Ann,1,5 / ,Bea,5,1"],
  ["ghosts", "Date,Player,Wins / 2024-01-19,Ghost 1,3 / ,Ann,4 / ,Bea,2 / ,(ghost),1 / 2024-02-16,Ann,1 / ,Bea,5 / ,GHOST #2,3 / ,Dummy,2"],
  ["totals and averages", "Date,Player,Wins / 2024-01-19,Ann,4 / ,Bea,2 / ,January total,6 / 2024-02-16,Ann,1 / ,Bea,5 / ,,6 / ,Average,3.25 / ,Max,5 / Avg,,2.5"],
  ["season totals below", "Date,Player,Wins / 2024-01-19,Ann,4 / ,Bea,2 / 2024-02-16,Ann,1 / ,Bea,5 / Season totals,, / ,Ann,5 / ,Bea,7"],
  ["notes beside names", "Date,Player,Wins / 2024-01-19,1. Ann*,4 / ,2. Bea (sub),2 / 2024-02-16,Ann (host),1 / ,Bea - sub,5"],
  ["a column for each night", "Name,1/19/2024,2/16/2024,3/15/2024,4/19/2024,Total,Avg / Ann,4,1,0,,5,2.5 / Bea,2,5,0,,7,3.5 / Eve,out,-,,,0, / Total,6,6,0,,12,"],
  ["nights under no heading", ",19-Jan-24,16-Feb-24 / Ann,4,1 / Bea,2,5"],
  ["nights with more in their headings", "Rank,Player,Played,Week 1 (1/19/24),1/19/24 paid,Jan total,Week 2 (2/16/24),Total Wins / 2,Ann,2,4,5,4,1,5 / 1,Bea,2,2,5,2,5,7"],
  ["nights whose year is in the title", "Bunco 2024 / Name,Jan 19,Feb 16 / Ann,4,1 / Bea,2,5"],
  ["nights whose year is given", "Name,1/19,2/16 / Ann,4,1 / Bea,2,5", { year: 2024 }],
  ["dates merged over figures", ",1/19/2024,,2/16/2024,,Total, / Name,W,L,W,L,W,L / Ann,4,2,1,5,5,7 / Bea,2,4,5,1,7,5"],
  ["the name in the upper row", "Name,1/19/2024,,,2/16/2024,, / ,Wins,Losses,Paid,Wins,Losses,Paid / Ann,4,2,5,1,5,5 / Bea,2,4,5,5,1,5"],
  ["dates and figures in one heading", "Name,1/19/24 Wins,1/19/24 Losses,Wins 2/16/24,Losses 2/16/24 / Ann,4,2,1,5 / Bea,2,4,5,1"],
  ["records under dates", "Name,1/19/2024,2/16/2024 / Ann,4-2,1-5 / Bea,2-4,5-1"],
  ["names merged over figures", ",Ann,,Bea, / Date,W,L,W,L / 2024-01-19,4,2,2,4 / 2024-02-16,1,5,5,1"],
  ["names and figures in one heading", "Date,Ann Wins,Ann Losses,Bea Wins,Bea Losses / 2024-01-19,4,2,2,4 / 2024-02-16,1,5,5,1"],
  ["a mark for each round", "Date,Player,1,2,3,4,5,6 / 2024-01-19,Ann,W,W,W,W,L,L / ,Bea,l,l,l,l,w,w / 2024-02-16,Ann,W,L,L,L,L,L / ,Bea,L,W,W,W,W,W"],
  ["ones and noughts for each round", "Date,Player,R1,R2,R3,R4,R5,R6,Result / 2024-01-19,Ann,1,1,1,1,0,0,W / ,Bea,0,0,0,0,1,1,L / 2024-02-16,Ann,1,0,0,0,0,0,L / ,Bea,0,1,1,1,1,1,W"],
  ["marks in one cell", "Date,Player,Card / 2024-01-19,Ann,WWWWLL / ,Bea,LLLLWW / 2024-02-16,Ann,WLLLLL / ,Bea,LWWWWW"],
  ["marks in a row for each set", "Date,Set,Player,1,2,3 / 2024-01-19,1,Ann,W,W,W / ,1,Bea,L,L,L / ,2,Ann,W,L,L / ,2,Bea,L,W,W / 2024-02-16,1,Ann,W,L,L / ,1,Bea,L,W,W / ,2,Ann,L,L,L / ,2,Bea,W,W,W"],
  ["wins in a row for each set", "Date,Set,Table,Player,Wins / 2024-01-19,1,1,Ann,3 / ,1,1,Bea,0 / ,2,2,Ann,1 / ,2,2,Bea,2 / 2024-02-16,1,1,Ann,1 / ,1,1,Bea,5"],
  ["games that have names", "Date,Game,Player,Wins / 2024-01-19,Bunco at Ann's,Ann,4 / ,,Bea,2 / 2024-02-16,Valentine,Ann,1 / ,,Bea,5"],
  ["a titled block for each night", "Bunco night 1/19/2024 / Name,Wins / Ann,4 / Bea,2 / , / February 16, 2024 / Name,Wins / Ann,1 / Bea,5"],
  ["dates as section headings", "Name,Wins / 1/19/2024, / Ann,4 / Bea,2 / Date:,2/16/2024 / Ann,1 / Bea,5"],
  ["evenings in UTC", "Date,Player,Wins / 2024-01-20T01:30:00Z,Ann,4 / 2024-01-19T19:30-06:00,Bea,2 / 2024-02-17 03:00:00+01:00,Ann,1 / 2/17/2024 12:30 AM EST,Bea,5"],
  ["unknown headings, mapped", "Quand,Qui,Gagné / 2024-01-19,Ann,4 / ,Bea,2 / 2024-02-16,Ann,1 / ,Bea,5", { columns: [{ heading: "quand", role: "DATE" }, { number: 2, role: "NAME" }, { heading: "Gagne", role: "WINS" }] }],
  ["no header, mapped", "2024-01-19,Ann,4 / ,Bea,2 / 2024-02-16,Ann,1 / ,Bea,5", { columns: [{ number: 1, role: "DATE" }, { number: 2, role: "NAME" }, { number: 3, role: "WINS" }] }],
  ["a score and a running total", "Date,Player,Score,Total / 2024-01-19,Ann,10250,10250 / ,Bea,3400,3400 / 2024-02-16,Ann,7300,17550 / ,Bea,11000,14400", FARKLE],
  ["a running total and a winner", "Date,Player,Score,Winner,Total / 2024-01-19,Ann,10250,Ann,10250 / ,Bea,3400,Ann,3400 / 2024-02-16,Ann,7300,Bea,17550 / ,Bea,11000,Bea,14400", FARKLE],
  ["Final and Running", "Date,Player,Running total,Final / 2024-01-19,Ann,10250,10250 / ,Bea,3400,3400 / 2024-02-16,Ann,17550,7300 / ,Bea,14400,11000", FARKLE],
  ["a score and league points", "Date,Player,Total Points,Score / 2024-01-19,Ann,3,10250 / ,Bea,1,3400 / 2024-02-16,Ann,1,7300 / ,Bea,3,11000", FARKLE],
  ["subtotals by player", "Date,Player,Total / 2024-01-19,Ann,10250 / 2024-02-16,Ann,7300 / ,Ann Total,17550 / 2024-01-19,Bea,3400 / 2024-02-16,Bea,11000 / ,Total for Bea,14400 / ,Grand Total,31950", FARKLE],
  ["other games", "Date,Game,Player,Score / 2024-01-19,Farkle,Ann,10250 / ,,Bea,3400 / ,Yahtzee,Ann,212 / ,,Bea,260 / 2024-02-16,Wordle,Ann,3/6 / ,farkle,Ann,7300 / ,,Bea,11000", FARKLE],
  ["other games under Type", "Date,Type,Game #,Player,Score / 2024-01-19,Farkle,1,Ann,10250 / ,,,Bea,3400 / ,Bunco,2,Ann,212 / ,,,Bea,260 / 2024-02-16,Farkle,1,Ann,7300 / ,,,Bea,11000", FARKLE],
  ["a column for each player", "Date,Ann,Bea,Eve,Winner,Pot,Total,Notes / 2024-01-19,10250,3400,,Ann,20,13650,close / 2024-02-16,7300,11000,DNP,Bea,20,18300, / Average,8775,7200,,,,,", FARKLE],
  ["two players side by side", "Date,Player 1,Score 1,Player 2,Score 2 / 2024-01-19,Ann,10250,Bea,3400 / 2024-02-16,Bea,11000,Ann,7300", FARKLE],
  ["Home and Away", "Date,Home,Away,Away score,Home score / 2024-01-19,Ann,Bea,3400,10250 / 2024-02-16,Bea,Ann,7300,11000", FARKLE],
  ["Winner and Loser", "Date,Winner,Score,Loser,Score / 2024-01-19,Ann,10250,Bea,3400 / 2024-02-16,Bea,11000,Ann,7300", FARKLE],
  ["a game from one side", "Date,Player,Score,Opponent,Opponent score / 2024-01-19,Ann,10250,Bea,3400 / 2024-02-16,Ann,7300,Bea,11000", FARKLE],
  ["a game from both sides", "Date,Player,Score,Opponent,Opponent score / 2024-01-19,Ann,10250,Bea,3400 / ,Bea,3400,Ann,10250 / 2024-02-16,Ann,7300,Bea,11000 / ,Bea,11000,Ann,7300", FARKLE],
  ["a column for each night, and a total", "Player,1/19/2024,2/16/2024,Total / Ann,10250,7300,17550 / Bea,3400,11000,14400", FARKLE],
  ["a title that has other years too", "Dice Divas est. 2015 / Bunco 2024 (updated 1/5/2025) / Name,Jan 19,Feb 16 / Ann,4,1 / Bea,2,5"],
  ["each player's running total", "Date,Ann,Bea,Ann total,Bea total / 2024-01-19,10250,3400,10250,3400 / 2024-02-16,7300,11000,17550,14400", FARKLE],
  ["each player's wins and farkles", "Farkle / Date,Ann,Ann farkles,Bea,Bea's farkles,Gap,Ann wins,Bea wins / 2024-01-19,10250,3,3400,5,6850,1,0 / 2024-02-16,7300,4,11000,2,3700,1,1", FARKLE],
  ["a place beside each player's score", "Farkle / Date,Ann,Ann score,Bea,Bea score / 2024-01-19,1,10250,2,3400 / 2024-02-16,2,7300,1,11000", FARKLE],
  ["each player's losses beside her name", "Date,Ann,Ann losses,Bea,Bea losses / 2024-01-19,4,2,2,4 / 2024-02-16,1,5,5,1"],
  ["two players apart, mapped", "Date,Player,Score,,Player,Score / 2024-01-19,Ann,10250,,Bea,3400 / 2024-02-16,Bea,11000,,Ann,7300", { ...FARKLE, columns: [{ heading: "Player", role: "NAME" }] }],
  ["standings beside the results, mapped", "Date,Player,Score,,Player,Score / 2024-01-19,Ann,10250,,Ann,17550 / ,Bea,3400,,Bea,14400 / 2024-02-16,Ann,7300 / ,Bea,11000", { ...FARKLE, columns: [{ number: 2, role: "NAME" }, { number: 3, role: "TOTAL" }] }],
  ["a season's finale as a heading", "Name,Wins / Season opener 1/19/2024, / Ann,4 / Bea,2 / Season finale 2/16/2024, / Ann,1 / Bea,5"],
  ["two nights without a year, newest first", "Name,Feb 16,Jan 19 / Ann,1,4 / Bea,5,2", { year: 2024 }],
  ["two nights under a year, newest first", "Bunco 2024 / Name,Feb 16,Jan 19 / Ann,1,4 / Bea,5,2"],
  ["a title that names wins and another figure", "Wins and Buncos / Name,1/19/2024,2/16/2024 / Ann,4,1 / Bea,2,5"],
  ["another figure in the title, and wins in the headings", "Buncos 2024 / Date,Ann wins,Bea wins / 2024-01-19,4,2 / 2024-02-16,1,5"],
  ["another figure in the title, mapped", "Buncos 2024 / Name,1/19/2024,2/16/2024 / Ann,4,1 / Bea,2,5", { columns: [{ number: 2, role: "WINS" }] }],
  ["short years", "Name,19-01-24,16-02-24 / Ann,4,1 / Bea,2,5"],
  ["a header repeated in capitals", "Date,Name,Wins / 2024-01-19,Ann,4 / ,Bea,2 / DATE,NAME,WINS / 2024-02-16,Ann,1 / ,Bea,5"],
  ["empty columns on the left", ",,,19-Jan-24,16-Feb-24 / ,,Ann,4,1 / ,,Bea,2,5"],
];

describe.each(SAME_NIGHTS.map(([name, sheet, options = {}]) => [name, sheet, options]))(
  "a sheet with %s",
  (_, sheet, options) => {
    test("is read rightly, and the same when its columns are sent back as a mapping", async () => {
      const report = await tryResults(club, sheet, options);
      expect(nightsIn(report)).toEqual(["2024-01-19 Ann, Bea", "2024-02-16 Bea, Ann"]);
      expect(report.nights).toMatchObject([
        { outcome: "ALREADY_THERE", winners: ["Ann"] },
        { outcome: "ALREADY_THERE", winners: ["Bea"] },
      ]);
      const columns = report.columns.map(({ number, role }) => ({ number, role }));
      expect(await tryResults(club, sheet, { ...options, columns })).toEqual(report);
    });

    test("is known for results of its game", async () => {
      expect(await send(club, "inspect", sheet, { columns: options.columns ?? [] })).toMatchObject({
        contents: "RESULTS",
        kind: options.kind ?? "BUNCO",
        problem: null,
      });
    });
  },
);

// biome-ignore format: a table
test.each([
  ["a date in the title", "Bunco night 3/15/2024 /  / Name,Wins / Ann,4 / Bea,2", {}, ["2024-03-15 Ann, Bea"]],
  ["a date that is given", "Name,Wins / Ann,4 / Bea,2", { date: "2024-03-15" }, ["2024-03-15 Ann, Bea"]],
  ["marks under a title", "Friday, March 15th, 2024 / Name,1,2,3,4,5,6 / Ann,W,W,W,W,L,L / Bea,L,L,L,L,W,W", {}, ["2024-03-15 Ann, Bea"]],
  ["a season of months", "Bunco 2023-24 / Name,Nov,Dec,Jan / Ann,4,,1 / Bea,2,,5", {}, ["2023-11-01 Ann, Bea", "2024-01-01 Bea, Ann"]],
  ["months as Excel shows them", "Name,Dec-23,Jan-24 / Ann,4,1 / Bea,2,5", {}, ["2023-12-01 Ann, Bea", "2024-01-01 Bea, Ann"]],
  ["players named like months", "Date,April,May,Ann W / 2024-03-15,3,2,1", {}, ["2024-03-15 April, May, Ann W"]],
  ["surnames that are words", "Date,Ann Best,Bea Low,High,Week / 2024-03-15,4,2,4,11", {}, ["2024-03-15 Ann Best, Bea Low"]],
  ["odd names", "Date,Player,Wins / 2024-03-15,Max,3 / ,Tom Total,2 / ,Ghostly Gail,1 / 2024-03-15,Sum,0", {}, ["2024-03-15 Max, Tom Total, Ghostly Gail, Sum"]],
  ["two single tables of Bunco", "Date,Table,Player,W,L / 2024-03-15,1,Ann,4,2 / ,,Bea,2,4 / ,2,Cat,5,1 / ,,Dot,1,5", {}, ["2024-03-15 Ann, Bea", "2024-03-15 Cat, Dot"]],
  ["two tables of Farkle", "Date,Table,Player,Total / 2024-03-15,1,Ann,10250 / ,,Bea,8400 / ,2,Cat,10100 / ,,Dot,6000", FARKLE, ["2024-03-15 Ann, Bea", "2024-03-15 Cat, Dot"]],
  ["tables as section headings", "Date,Player,Total / 2024-03-15,, / ,Table 1, / ,Ann,10250 / ,Bea,8400 / ,Table 2, / ,Cat,10100 / ,Dot,6000", FARKLE, ["2024-03-15 Ann, Bea", "2024-03-15 Cat, Dot"]],
  ["one low score beside league points", "Date,Player,Total,Points / 2024-03-15,Ann,10000,3 / ,Bea,500,1", FARKLE, ["2024-03-15 Ann, Bea"]],
  ["two rows on a day", "Date,Ann,Bea / 2024-03-15,10250,8400 / ,7300,11000", FARKLE, ["2024-03-15 Ann, Bea", "2024-03-15 Bea, Ann"]],
  ["a column for each game", "Date,Player,Game 1,Game 2,Total / 2024-03-15,Ann,10250,7300,17550 / ,Bea,8400,11000,19400", FARKLE, ["2024-03-15 Ann, Bea", "2024-03-15 Bea, Ann"]],
  ["a first player who missed the first night", "Name,Jan 19,Feb 16 / Ann,,4 / Bea,2,2 / Cat,4,", { year: 2024 }, ["2024-01-19 Cat, Bea", "2024-02-16 Ann, Bea"]],
  ["a first player who joined after New Year", "Name,Dec,Jan / Ann,,4 / Bea,2,2 / Cat,4,", { year: 2023 }, ["2023-12-01 Cat, Bea", "2024-01-01 Ann, Bea"]],
  ["one year sorted by player", "Bunco 2024 / Name,Date,Wins / Ann,Jan 19,4 / Ann,Feb 16,1 / Bea,Jan 19,2 / Bea,Feb 16,5", {}, ["2024-01-19 Ann, Bea", "2024-02-16 Bea, Ann"]],
  ["days that look like falling years", "Bunco 2019 / Name,Jan-19,Feb-18 / Ann,4,1 / Bea,2,5", {}, ["2019-01-19 Ann, Bea", "2019-02-18 Bea, Ann"]],
  ["days that look like another year", "Name,Feb-17,Mar-17 / Ann,4,1 / Bea,2,5", { year: 2023 }, ["2023-02-17 Ann, Bea", "2023-03-17 Bea, Ann"]],
  ["two nights sorted by player", "Name,Date,Wins / Ann,Feb 16,4 / Bea,Jan 19,2 / Bea,Feb 16,2 / Cat,Jan 19,4", { year: 2024 }, ["2024-02-16 Ann, Bea", "2024-01-19 Cat, Bea"]],
  ["short years with a gap", "Name,01/19/22,02/16/24 / Ann,4,1 / Bea,2,5", {}, ["2022-01-19 Ann, Bea", "2024-02-16 Bea, Ann"]],
  ["months as headings", "Name,Wins / January, / Ann,4 / April, / Bea,2 / February, / Cat,1 / Dot,5", { year: 2024 }, ["2024-01-01 Ann, Bea", "2024-02-01 Dot, Cat"]],
  ["a month after a day", "Name,Wins / 4/19/2024, / Ann,4 / Bea,2 / May 2024, / Cat,1 / Dot,5", {}, ["2024-04-19 Ann, Bea", "2024-05-01 Dot, Cat"]],
  ["one day of each month, over three years", "Name,15.12.22,15.06.23,15.01.24 / Ann,4,1,6 / Bea,2,5,0", {}, ["2022-12-15 Ann, Bea", "2023-06-15 Bea, Ann", "2024-01-15 Ann, Bea"]],
  ["two players of one name", "Date,Ann,Ann B,Ann Lee / 2024-03-15,3,2,1", {}, ["2024-03-15 Ann, Ann B, Ann Lee"]],
  ["two low scores", "Date,Ann,Bea,Cat / 2024-03-15,50,750,10000", FARKLE, ["2024-03-15 Cat, Bea, Ann"]],
  ["points beside the wins", "Date,Player,Wins,Points / 2024-03-15,Ann,4,120 / ,Bea,2,105", {}, ["2024-03-15 Ann, Bea"]],
])("the nights are found in a sheet with %s", async (_, sheet, options, nights) => {
  expect(nightsIn(await tryResults(empty, sheet, options))).toEqual(nights);
});

// biome-ignore format: a table
test.each([
  ['"Score" (column 3) and "Total" (column 4) could both', "columns", "Date,Player,Score,Total / 2024-03-15,Ann,10250,30250 / ,Bea,3400,43400", FARKLE],
  ['"Night\'s haul" (column 3) and "Total" (column 4)', "columns", "Date,Player,Night's haul,Total / 2024-03-15,Ann,10250,10250 / 2024-04-19,Ann,7300,17550", FARKLE],
  ['"Player" (column 2) and "Name" (column 3)', "columns", "Date,Player,Name,Wins / 2024-03-15,Ace,Ann,4 / ,Bee,Bea,2", {}],
  ['"Wins" (column 3) and "Wins" (column 4)', "columns", "Date,Player,Wins,Wins / 2024-03-15,Ann,4,1 / ,Bea,2,5", {}],
  ['"Name" (column 1) and "Name" (column 4)', "columns", "3/15/2024 / Name,Wins,,Name,Wins / Ann,4,,Cat,1 / Bea,2,,Dot,5", {}],
  ['role WINS. Its headings are "Date", "Player", "Victories". Rename', "columns", "Date,Player,Victories / 2024-03-15,Ann,4 / ,Bea,2", {}],
  ["role NAME or WINS", "columns", "Date,Gal,Victories,Defeats / 2024-03-15,Ann,4,2 / ,Bea,2,4", {}],
  ["role NAME.", "columns", "Date,Player #,Gal,Wins / 2024-03-15,1,Ann,4 / ,2,Bea,2", {}],
  ["role WINS", "columns", "Date,Player,Result / 2024-03-15,Ann,W / ,Bea,L", {}],
  ["role WINS", "columns", "Date,Player,1,2,3 / 2024-03-15,Ann,21,0,1 / ,Bea,12,21,21", {}],
  ["role NAME or TOTAL", "columns", "Date,Turn,Ann,Bea / 2024-03-15,1,500,1000 / ,2,1500,0", FARKLE],
  ["Add a header row", "columns", "2024-03-15,Ann,4 / 2024-03-15,Bea,2", {}],
  ['"Party" (column 3) stands among the nights', "columns", "Name,1/19/2024,Party,2/16/2024 / Ann,4,3,1 / Bea,2,3,5", {}],
  ['"Buncos rolled" says that the cells are buncos', "columns", "Buncos rolled / Name,1/19/2024,2/16/2024 / Ann,1,0 / Bea,2,3", {}],
  ['"2024 LOSSES" says that the cells are losses', "columns", "Dice Divas / 2024 LOSSES / Date,Ann,Bea / 2024-01-19,2,4", {}],
  ['no column "Gone"', "columns.0", "Date,Player,Wins / 2024-03-15,Ann,4", { columns: [{ heading: "Gone", role: "WINS" }] }],
  ["Nothing gives the date", "date", "Standings as of 3/15/2024 / Name,Wins / Ann,40 / Bea,20", {}],
  ["Nothing gives the date", "date", "1/19/2024 to 3/15/2024 / Name,Wins / Ann,40 / Bea,20", {}],
  ['"January" has no year', "year", "Name,January,February / Ann,4,1 / Bea,2,5", {}],
  ['"Nov" has no year', "year", "Bunco 2024 / Name,Nov,Dec,Jan / Ann,4,1,3 / Bea,2,5,3", {}],
  ['"3/4/2024" could be', "dateOrder", "Name,3/4/2024,4/5/2024 / Ann,4,1 / Bea,2,5", {}],
  ['must be W or L, not "B"', undefined, "Date,Player,1,2,3 / 2024-03-15,Ann,W,B,W / ,Bea,L,L,L", {}],
  ['"Eve" has no wins', undefined, "Date,Player,Wins,Losses / 2024-03-15,Eve,absent,6", {}],
  ['"24-01-19" may begin with its year', undefined, "Name,24-01-19,24-02-16 / Ann,4,1 / Bea,2,5", {}],
  ['"Feb 2" has no year', "year", "Name,Feb 2,Feb 16,Jan 5,Jan 19 / Ann,4,1,3,2 / Bea,2,5,3,4", { year: 2024 }],
  ['"Dec 20" has no year', "year", "Name,Date,Wins / Ann,Dec 20,4 / Bea,Jan 19,2 / Bea,Dec 20,2 / Cat,Jan 19,4", { year: 2024 }],
  ['"Jan 19" has no year', "year", "Dice Divas since 2015 / Name,Jan 19,Feb 16 / Ann,4,1 / Bea,2,5", {}],
  ['"Feb-17" has no year', "year", "Bunco 2023 / Name,Feb-17,Mar-17 / Ann,4,1 / Bea,2,5", {}],
  ['"Nov 15" has no year', "year", "Updated 1/5/2025 / Name,Nov 15,Dec 20 / Ann,4,1 / Bea,2,5", {}],
  ['"Jan-19" has no year', "year", "Name,Jan-19,Feb-18,Mar-17 / Ann,4,1,3 / Bea,2,5,3", {}],
  ['"Player" (column 2) and "Player" (column 5)', "columns", "Date,Player,Score,,Player,Score / 2024-03-15,Ann,10250,,Cat,10400 / ,Bea,3400,,Dot,7550", FARKLE],
  ["Row 2: 10,250 is read as two cells", undefined, "Date,Player,Score,Notes / 2024-03-15,Ann,10,250 / ,Bea,9,400", FARKLE],
  ["Row 2: 10,250 is read as two cells", undefined, "Date,Ann,Bea,Cat,Dot / 2024-03-15,10,250,9,400", FARKLE],
])("a sheet is refused with %s", async (message, field, sheet, options) => {
  const { code, detail, details } = await tryResults(empty, sheet, options);
  expect([code, detail, details?.field]).toEqual(["BAD_USER_INPUT", expect.stringContaining(message), field]);
});

test("the report shows the columns as they were read, and what was left out", async () => {
  const sheet =
    "Bunco / Name,1/19/2024,2/16/2024,Total / Ann,4,1,5 / Bea,2,out,2 / Ghost,1,1,2 / Subs,,, / Cat,,5,5 / Total,7,7,14";
  expect(await tryResults(empty, sheet)).toMatchObject({
    sheets: [],
    sheet: null,
    layout: "COLUMN_PER_NIGHT",
    headerRow: 2,
    columns: [
      { number: 1, heading: "Name", role: "NAME", samples: ["Ann", "Bea", "Ghost"] },
      { number: 2, role: "WINS", night: "1/19/2024" },
      { number: 3, role: "WINS", night: "2/16/2024" },
      { number: 4, role: "IGNORED", night: null },
    ],
    ignoredColumns: ["Total"],
    newPlayers: ["Ann", "Bea", "Cat"],
    newGuests: ["Cat"],
    skippedRows: [5, 6, 8],
    skipped: [
      { row: 4, column: 3, reason: "ABSENT", text: "Bea" },
      { row: 5, column: null, reason: "GHOST" },
      { row: 6, column: null, reason: "HEADING" },
      { row: 8, column: null, reason: "TOTAL" },
    ],
  });
});

test.each([
  "Name,3/15/2024 / Subs, / Kim,1 / Members, / Ann,3 / Bea,2",
  "Date,Name,Wins / 3/15/2024,Ann,3 / ,Subs, / ,Kim,1 / ,Regulars:, / ,Bea,2",
])("the subs end where the members begin: %s", async (sheet) => {
  expect((await tryResults(empty, sheet)).newGuests).toEqual(["Kim"]);
});

test("a refused sheet can be inspected, and then mapped", async () => {
  const sheet = "Date,Player,Score,Total / 2024-03-15,Ann,10250,30250 / ,Bea,3400,43400";
  expect((await tryResults(empty, sheet, FARKLE)).details).toEqual({ row: 1, field: "columns" });
  expect(await send(empty, "inspect", sheet)).toMatchObject({
    kind: "FARKLE",
    columns: [{ role: "DATE" }, { role: "NAME" }, { role: null }, { role: null }],
    problem: expect.stringContaining("could both"),
    needs: "columns",
  });
  const input = {
    ...FARKLE,
    leagueId: empty.id,
    dryRun: true,
    csv: sheet.replaceAll(" / ", "\n"),
    columns: [{ heading: "Score", role: "TOTAL" }],
  };
  expect(await empty.mutate("importResults", input, "nights { winners }")).toEqual({
    nights: [{ winners: ["Ann"] }],
  });
});

test("close names are pointed out, and the caller maps names and skips or keeps rows", async () => {
  const league = await rollbook.league("Ann Kathryn");
  const sheet =
    "Date,Player,Wins / 2024-03-15,Anne,3 / ,Kahtryn,2 / ,Ghost,1 / ,Bea Ray,0 / ,Ray Bea,0 / ,Zed,0";
  expect((await tryResults(league, sheet)).closeNames).toEqual([
    { name: "Anne", closeTo: "Ann", isKnown: true },
    { name: "Kahtryn", closeTo: "Kathryn", isKnown: true },
    { name: "Ray Bea", closeTo: "Bea Ray", isKnown: false },
  ]);
  const names = [
    { from: "anne", to: "Ann" },
    { from: "Kahtryn", to: "kathryn" },
  ];
  const report = await tryResults(league, sheet, { names, skipRows: "6,7", keepRows: [4] });
  expect(report).toMatchObject({ newPlayers: ["Ghost", "Bea Ray"], closeNames: [] });
  expect(skipsIn(report)).toEqual(["6 ASKED", "7 ASKED"]);
});

test("a league's own Ghost or Total plays, but a total that adds up is still a total", async () => {
  const league = await rollbook.league("Ghost Total");
  const sheet =
    "Date,Player,Wins / 2024-03-15,Ghost,4 / ,Total,2 / 2024-04-19,Ann,4 / ,Bea,2 / ,Total,6";
  expect(nightsIn(await tryResults(league, sheet))).toEqual([
    "2024-03-15 Ghost, Total",
    "2024-04-19 Ann, Bea",
  ]);
});

test("Rollbook's own files read back whole, whatever the players are called", async () => {
  const names = ["Total", "Ghost", "Average", "Ann (sub)", "1. Bea", "Subs", "Name", "absent"];
  const league = await rollbook.league("");
  const { players } = await league.post(`${league.path}/players`, { names });
  const cards = players.map(({ id }, seat) => ({ playerId: id, total: seat ? seat * 1500 : 0 }));
  await league.mutate("recordFarkleGame", { leagueId: league.id, playedOn: "2024-03-15", cards });
  const fileOf = async (name) =>
    Buffer.from(await (await league.fetch("GET", `${league.path}/${name}.csv?kind=FARKLE`)).text());
  const { nights } = await tryResults(empty, await fileOf("results"), FARKLE);
  expect(nights).toMatchObject([{ playerNames: names.toReversed() }]);
  const roster = await send(empty, "roster", await fileOf("standings"), { dryRun: true });
  expect(roster.newPlayers.toSorted()).toEqual(names.toSorted());
});

test("a club's notes among its rows are nobody", async () => {
  const league = await rollbook.league("");
  const night = "Date,Player,Wins / 2024-03-15,Kitty,4 / ,Bea,2";
  for (const file of [
    `${night} / ,Door prize,1 / ,Attendance,2 / ,Winner: Kitty,4 / ,Most Buncos,1 / ,Visitors total,0`,
    "Name,3/15/2024,4/19/2024 / Kitty,4, / Bea,2, / Hostess,Bea, / Pot,20,",
    "Date,Kitty,Bea / 2024-03-15,4,2 / Wins,1,0 / Best,4,2",
    "Timestamp,Your name,How many wins? / 3/15/2024 21:30:01,Kitty,4 / 3/15/2024 21:31:10,Bea,2",
  ]) {
    expect(nightsIn(await tryResults(league, file))).toEqual(["2024-03-15 Kitty, Bea"]);
  }
  const roster =
    "Ann Lee / Bea Ray - 555-1234 / Cora Diaz <cora@example.com> / Dues are $5 / Updated 3/1/2024";
  expect((await tryRoster(league, roster)).newPlayers).toEqual(["Ann Lee", "Bea Ray", "Cora Diaz"]);
});
