import { expect, test } from "@jest/globals";
import { Ann, Bea, Cat, club, Dot, Eve, Fay, Gia, Ivy, refusal, singleTable } from "./given.ts";

test("either partner gives her side's points, and the higher side wins", () => {
  const game = club(4).totals(1, { player: Cat, points: 9, minis: 1 }, { player: Bea, points: 24 });
  expect(game.verdict).toEqual({ table: 1, round: 1 });
  expect(game.sheet[0].marks).toMatchObject([
    { result: "L", points: 9, minis: 0 },
    { result: "W", points: 24 },
    { result: "L", points: 9, minis: 1 },
    { result: "W", points: 24 },
  ]);
});

test("with only the winner, points are unknown", () => {
  const game = club(4).totals(1, { player: Dot, won: false, buncos: 1 });
  expect(game.marks(1)).toBe("Ann:W Bea:L Cat:W Dot:LB");
  expect(game.board.scorecards[Ann].points).toBeNull();
  expect(game.endEarly().results[Ann]).not.toHaveProperty("points");
});

test("at the head table, reaching 21 is enough to name the winner", () => {
  expect(singleTable(3).totals(1, { player: Bea, points: 22 }).marks(1)).toBe("Ann:L Bea:W Cat:L");
});

test("level points stand if the roll-off's winner is named", () => {
  const level = [
    { player: Eve, points: 7 },
    { player: Fay, points: 7, won: true },
  ];
  expect(club(8).totals(2, ...level).board.tables[1].seats[1].result).toBe("W");
});

test("totals replace the table's dice, with their Buncos, fuzzy die and statistics", () => {
  const game = club(8).roll("1:111", "2:111", "2:222");
  expect(game.holder).toBe("Eve");
  game.won(Fay).endEarly();
  expect(game.holder).toBe("Ann");
  expect(game.results[Eve]).toMatchObject({ buncos: 0, minis: 0, rolls: 0, hits: 0 });
});

test("a Bunco in totals is on the sheet but not among the dice", () => {
  const game = club(4).totals(1, { player: Ann, won: true, buncos: 1 }).endEarly();
  expect(game.results[Ann]).toMatchObject({ buncos: 1, fuzzyDice: 1, rolls: 0, hits: 0 });
});

test("where totals hide who rolled the last Bunco, nobody holds the die until it is named", () => {
  const bunco = (player, more) => ({ player, won: true, buncos: 1, ...more });
  const game = club(12).totals(1, bunco(Ann)).totals(2, bunco(Eve));
  expect(game.holder).toBe("nobody");
  expect(game.roll("3:111").holder).toBe("Ivy");

  const named = club(12).totals(2, bunco(Gia, { holdsFuzzyDie: true }));
  expect(named.totals(3, bunco(Ivy)).holder).toBe("Gia");
});

test.each([
  [1, [], "Name at least one player."],
  [1, [{ player: Ivy, won: true }], "Ivy is not in this game."],
  [1, [{ player: Ann, won: true }, { player: Ann }], "Ann is listed twice."],
  [1, [{ player: Ann, points: -1 }], "The points of Ann must be a whole number"],
  [1, [{ player: Ann, won: true, buncos: 0.5 }], "The buncos of Ann must be a whole number"],
  [1, [{ player: Ann, won: true, points: 12 }], "It took 21 points to win, not 12."],
  [
    1,
    [
      { player: Ann, points: 21 },
      { player: Cat, points: 22 },
    ],
    "Ann and Cat are partners",
  ],
  [
    1,
    [
      { player: Ann, won: true },
      { player: Bea, won: true },
    ],
    "Name one winner",
  ],
  [
    1,
    [
      { player: Ann, won: false },
      { player: Bea, won: false },
    ],
    "Name one winner",
  ],
  [2, [{ player: Eve, points: 30 }], "Name one winner"],
  [
    2,
    [
      { player: Eve, points: 4 },
      { player: Fay, points: 4 },
    ],
    "Name one winner",
  ],
  [
    2,
    [
      { player: Eve, points: 4, won: true },
      { player: Fay, points: 6 },
    ],
    "6 points to win, not 4",
  ],
  [1, [Ann, Bea].map((player) => ({ player, holdsFuzzyDie: true })), "Only one of Ann, Bea"],
])("totals for table %i of %j are refused", (table, scores, message) => {
  const refused = refusal(() => club(8).totals(table, ...scores));
  expect(refused).toMatch(/^BAD_USER_INPUT/);
  expect(refused).toContain(message);
});

test("a second phone's totals do not overwrite a closed table", () => {
  expect(refusal(() => club(8).won(Ann, Bea))).toContain("ILLEGAL_MOVE: Table 1 is closed");
});

test("totals that name a player at another table are refused as out of place", () => {
  expect(refusal(() => club(8).totals(1, { player: Eve, won: true }))).toBe(
    "ILLEGAL_MOVE: Eve is not at table 1 in round 1.",
  );
});
