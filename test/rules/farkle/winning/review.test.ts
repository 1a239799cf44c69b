import { expect, test } from "@jest/globals";
import { MOST_REVIEWED_TURNS } from "../../../../src/rules/odds.ts";
import { dice, given, refusalOf } from "../given.ts";
import { adviceOf, chancesOf, reviewOf, solutionTo } from "./given.ts";

const SHORT = { targetScore: 2000 };
const solved = (game) => reviewOf(game, solutionTo(game));
const NO_CHOICES = { choices: 0, othersChoices: 0, tableChanges: 0 };

test("sets a choice beside the best one, and charges its cost to the player who made it", () => {
  const game = given("Ann Bea", SHORT).turns(1800, 1950).roll("22234");
  const [advised] = adviceOf(game, solutionTo(game)).options;
  const cost = advised.winChanceIfRolling - advised.winChanceIfBanking;
  const { turns, players, isExact } = solved(game.bank().turns(100));
  const play = { keep: dice("222"), turnPoints: 200, diceToRoll: 2 };

  expect(cost).toBeGreaterThan(0.3);
  expect(isExact).toBe(true);
  expect(turns[2].choices).toEqual([
    {
      rolled: dice("22234"),
      chosen: { ...play, action: "BANK", winChance: advised.winChanceIfBanking },
      best: { ...play, action: "ROLL", winChance: advised.winChanceIfRolling },
      cost,
    },
  ]);
  expect(players).toMatchObject([
    { choices: expect.closeTo(-cost, 9), othersChoices: 0, chance: 0 },
    { choices: 0, othersChoices: expect.closeTo(cost, 9), chance: 1 },
  ]);
});

test("the best play costs nothing, even if it farkles", () => {
  const { turns, players } = solved(
    given("Ann Bea", SHORT).turns(500, 500).roll("12346>1", "2346"),
  );
  const [{ chosen, best, cost }] = turns[2].choices;

  expect([best, cost]).toEqual([chosen, 0]);
  expect(players[0]).toMatchObject(NO_CHOICES);
});

test("a roll that leaves one play is no choice", () => {
  expect(solved(given("Ann Bea", SHORT).roll("12346>1", "2346")).turns[0].choices).toEqual([]);
});

test("totals are all luck, and each turn gives the chances that the table saw after it", () => {
  const game = given("Ann Bea Cat", SHORT);
  const seen = [500, 0, 1500, 1600, 0, 100].map((points) => chancesOf(game.turns(points)));
  const { turns, players, whyEstimated } = reviewOf(game);

  expect(turns.map(({ chances }) => chances.map(({ chance }) => chance))).toEqual(seen);
  expect(turns[3]).toMatchObject({ player: 0, chanceBefore: seen[2][0], chanceAfter: seen[3][0] });
  expect(turns.flatMap(({ choices }) => choices)).toEqual([]);
  expect(players[0]).toMatchObject({
    ...NO_CHOICES,
    luck: expect.closeTo(1 - players[0].start, 12),
  });
  expect(whyEstimated).toEqual(["MANY_PLAYERS"]);
});

test("the turning points are the three largest swings, in order of play", () => {
  const game = given("Ann Bea").turns(
    500,
    500,
    2000,
    0,
    0,
    5000,
    100,
    100,
    6000,
    100,
    100,
    4500,
    0,
  );

  expect(reviewOf(game).turningPoints).toEqual([6, 9, 12]);
  expect(reviewOf(given("Ann Bea").turns(0, 0)).turningPoints).toEqual([]);
});

test("judges whether to piggyback, and counts the points taken over", () => {
  const offered = () => given("Ann Bea", { piggyback: true }).roll("12345>12345").bank();
  const [declined] = reviewOf(offered().roll("23466")).turns[1].choices;
  const taken = reviewOf(offered().piggyback().roll("11123>111").bank()).turns[1].choices;

  expect(declined).toMatchObject({ chosen: { action: "ROLL" }, best: { action: "PIGGYBACK" } });
  expect(taken).toMatchObject([
    { rolled: [], chosen: { action: "PIGGYBACK", turnPoints: 1500 }, cost: 0 },
    { chosen: { action: "BANK", turnPoints: 2500 }, cost: 0 },
  ]);
});

test("leaves out undone moves, and the turn under way", () => {
  const plain = given("Ann Bea").turns(500, 600);
  const log = [
    ...given("Ann Bea").turns(500).roll("11123").bank().log,
    ...["ABANDON", "UNDO", "UNDO", "UNDO"].map((kind) => ({ move: { kind } })),
    ...given("Ann Bea").turns(600).roll("11123>1").log,
  ];

  expect(reviewOf({ setup: plain.setup, log })).toEqual(reviewOf(plain));
});

test("tells a corrected game as if it had been entered rightly", () => {
  const goOn = (game) => game.roll("11523>115", "15").bank().turns(700);
  const mistyped = goOn(given("Ann Bea").turns(5000, 600)).correct(1, 500);

  expect(reviewOf(mistyped)).toEqual(reviewOf(goOn(given("Ann Bea").turns(500, 600))));
});

test("a corrected turn's dice are not judged", () => {
  const [turn] = reviewOf(given("Ann Bea").roll("11123").bank().correct(1, 500)).turns;

  expect(turn).toMatchObject({ points: 500, choices: [] });
});

test("a correction after the end changes the result", () => {
  const { players } = reviewOf(given("Ann Bea", SHORT).turns(2000, 1900).correct(2, 2900));

  expect(players.map(({ chance }) => chance)).toEqual([0, 1]);
});

test("a correction that wins the game makes its turn the winning one", () => {
  const start = () => given("Ann Bea", { ...SHORT, finalRound: "NONE" }).turns(500);

  expect(reviewOf(start().turns(500).correct(2, 2500))).toEqual(reviewOf(start().turns(2500)));
});

test("a correction that would have ended the game sooner is luck, not a change of the table", () => {
  const game = given("Ann Bea", { ...SHORT, finalRound: "NONE" }).turns(500, 500);
  const { players } = reviewOf(game.correct(1, 1500).turns(100, 100).correct(1, 2000));

  expect(players).toMatchObject([
    { ...NO_CHOICES, chance: 1 },
    { ...NO_CHOICES, chance: 0 },
  ]);
});

test("joining, leaving and ending early are neither luck nor choices", () => {
  const game = given("Ann Bea", {}, { rollOff: true }).roll("6", "1").turns(500).join("Cat");
  const [ann, bea, cat] = reviewOf(game.leave("Bea").endEarly()).players;

  expect(ann.tableChanges).toBeCloseTo(1 - ann.start - ann.luck, 12);
  expect(bea.tableChanges).toBeLessThan(-0.4);
  expect(cat).toEqual({ player: 2, start: 0, luck: 0, ...NO_CHOICES, chance: 0 });
});

test("paper cards have no review", () => {
  expect(reviewOf(given("Ann Bea").cards([10_000, 500]))).toBeNull();
});

test("a very long game is refused", () => {
  const game = given("Ann Bea").turns(...Array(MOST_REVIEWED_TURNS + 1).fill(0));

  expect(refusalOf(() => reviewOf(game))).toMatch(/^LIMIT_EXCEEDED: A review covers 500 turns/);
});
