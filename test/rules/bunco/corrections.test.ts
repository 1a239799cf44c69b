import { expect, test } from "@jest/globals";
import { Ann, Bea, Cat, club, Dot, Eve, refusal, singleTable } from "./given.ts";

test("a correction after the end changes the sheet and the ranks", () => {
  const game = singleTable(2).won(Ann, Ann, Ann, Ann, Bea, Bea);
  game.correct(2, { player: Ann, result: "L" }, { player: Bea, result: "W", buncos: 1 });
  expect([game.marks(2), game.ranks]).toEqual(["Ann:L Bea:WB", [2, 1]]);
  expect(game.results[Bea]).toMatchObject({ roundsWon: 3, roundsLost: 3, buncos: 1, hits: 0 });
});

test("a correction never reseats later rounds", () => {
  const game = club(8).won(Ann, Eve).roll("1:223");
  const { tables } = game.board;
  game.correct(1, { player: Ann, seat: 2, result: "L" }, { player: Bea, seat: 1, result: "W" });
  expect(game.marks(1)).toMatch(/^Bea:W Ann:L Cat:W Dot:L/);
  expect(game.board.tables).toEqual(tables);
});

test("a mark can be removed, or added for someone entered late", () => {
  const game = singleTable(3).won(Ann).join(Dot);
  game.correct(1, { player: Bea, absent: true }, { player: Dot, result: "L", points: 4 });
  expect(game.marks(1)).toBe("Ann:W Dot:L Cat:L");
  expect(game.board.scorecards.map((card) => card.losses)).toEqual([0, 0, 1, 1]);
});

test("an added mark does not take the seat of one mended with it", () => {
  const game = singleTable(2).won(Ann).join(Cat);
  game.correct(1, { player: Cat, result: "W" }, { player: Ann, result: "L" });
  expect(game.marks(1)).toBe("Ann:L Bea:L Cat:W");
});

test("the fuzzy die's W follows a corrected holder", () => {
  const game = singleTable(2).won(Ann, Ann, Ann, Bea, Bea, Bea);
  expect(game.play({ kind: "CORRECT_FUZZY_DIE", player: Bea }).ranks).toEqual([2, 1]);
});

test.each([
  [2, { player: Ann, result: "L" }, "ILLEGAL_MOVE: Round 2 is not complete"],
  [1, { player: -1, result: "L" }, "number must be a whole number"],
  [1, { player: Dot, buncos: 1 }, "The result of Dot must be one of W, L"],
  [1, { player: Ann, seat: 2 }, "Seat 2 at table 1 is taken"],
  [1, { player: Ann, table: 2 }, "from 1 to 1, not 2"],
  [1, { player: Cat, buncos: -1 }, "The buncos of Cat must be"],
])("correcting round %i with %j is refused", (round, mark, message) => {
  expect(refusal(() => singleTable(3).won(Ann).join(Dot).correct(round, mark))).toContain(message);
});
