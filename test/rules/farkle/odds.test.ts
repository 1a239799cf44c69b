import { describe, expect, test } from "@jest/globals";
import { farkleOdds, resolveFarkleRules } from "../../../src/rules/farkle/index.ts";
import { given, refusalOf } from "./given.ts";
import { naiveSolver } from "./naive.ts";

const odds = (changes, turnPoints, diceToRoll, onTheBoard = true) =>
  farkleOdds({ rules: resolveFarkleRules(changes), turnPoints, diceToRoll, onTheBoard });

describe("odds", () => {
  test("the chance of a farkle", () => {
    const chances = [1, 2, 3, 4, 5].map((count) => odds({}, 0, count).farkleChance);
    expect(chances).toEqual([4 / 6, 16 / 36, 60 / 216, 204 / 1296, 600 / 7776]);
    expect(odds({ preset: "BOX" }, 0, 6).farkleChance).toBe(1080 / 46_656);
    expect(odds({ preset: "ZILCH" }, 0, 6).farkleChance).toBe(0);
  });

  test("the best average turn", () => {
    expect(odds({}, 0, 5).expectedPoints).toBeCloseTo(344.174426, 6);
    expect(odds({}, 0, 5, false).expectedPoints).toBeCloseTo(300.856327, 6);
    expect(odds({ preset: "BOX" }, 0, 6).expectedPoints).toBeCloseTo(542.063244, 6);
  });

  test.each([
    [1, 200],
    [2, 200],
    [3, 400],
    [4, 950],
    [5, 3400],
  ])("with %i dice left the smallest bank worth taking is %i", (count, points) => {
    expect(odds({}, points - 50, count).shouldBank).toBe(false);
    expect(odds({}, points, count).shouldBank).toBe(true);
  });

  test("a bank that is not allowed is never advised", () => {
    expect(odds({}, 450, 1, false).shouldBank).toBe(false);
    expect(odds({ minimumBank: 350 }, 300, 1).shouldBank).toBe(false);
    expect(odds({ hotDice: "MUST_ROLL" }, 50_000, 5).shouldBank).toBe(false);
  });

  test.each([
    [{ preset: "GREED" }, 0],
    [{ preset: "GREED", hotDice: "MUST_ROLL" }, 150],
    [{ preset: "ZILCH" }, 0],
    [{ preset: "ZILCH", keep: "BEST" }, 1_000_000_000],
    [{ preset: "BOX", hotDice: "MUST_ROLL" }, 2000],
    [{ hotDice: "MUST_ROLL" }, 1_000_000_000],
    [{ openingScore: 5000, minimumBank: 350 }, 325],
    [{ scoring: { nothing: 50, fullHouse: 750 }, hotDice: "MUST_ROLL" }, 0],
    [{ preset: "GREED", scoring: { fullHouseBonus: 250 } }, 0],
    [{ preset: "GREED", scoring: { fullHouse: 751 } }, 7],
  ])("under %j from %i points, a naive solver agrees", (changes, points) => {
    const rules = resolveFarkleRules(changes);
    const least = Math.max(rules.openingScore, rules.minimumBank);
    const cutOff = points + (rules.preset === "GREED" ? 20_000 : 80_000);
    const naive = naiveSolver(rules, (banked) => (banked < least ? 0 : banked), cutOff);
    for (let count = 1; count <= rules.dice; count++) {
      const { expectedPoints } = odds(changes, points, count, false);
      expect(expectedPoints / naive(points, count)).toBeCloseTo(1, 10);
    }
  });

  test("house rules that the figures leave out are named", () => {
    expect(odds({}, 0, 5).notModelled).toEqual([]);
    expect(odds({ exactTarget: true }, 0, 5).notModelled).toEqual(["the exact target"]);
    expect(odds({ preset: "ZILCH", piggyback: true }, 0, 6).notModelled).toEqual([
      "the penalty for a farkle streak",
      "piggybacking on a bank",
    ]);
  });

  test("rules that would take too long to solve are refused", () => {
    const changes = { preset: "BOX", scoring: { threePairs: 99_999 } };
    expect(refusalOf(() => odds(changes, 0, 6))).toMatch(/^LIMIT_EXCEEDED/);
  });

  test.each([
    [-50, 5],
    [0.5, 5],
    [0, 0],
    [0, 6],
  ])("%d points with %i dice is no turn", (points, count) => {
    expect(refusalOf(() => odds({}, points, count))).toMatch(/^BAD_USER_INPUT/);
  });
});

describe("advice", () => {
  test("there is none in the roll-off or after the end", () => {
    expect(given("Ann Bea", {}, { rollOff: true }).advice).toBeNull();
    expect(given("Ann Bea").turns(10_000, 0).advice).toBeNull();
  });

  test("each legal keep is weighed, best first", () => {
    const { goal, options } = given("Ann Bea").turns(500, 0).roll("15633").advice;
    expect(goal).toBe("POINTS");
    expect(options.map((option) => option.keep)).toEqual([[1], [5], [1, 5]]);
    const { notModelled, ...afterKeepingTheOne } = odds({}, 100, 4);
    expect(options[0]).toEqual({
      ...{ keep: [1], turnPoints: 100, diceToRoll: 4, chanceToLead: null },
      ...afterKeepingTheOne,
    });
  });

  test("with no keep awaited there is one option", () => {
    expect(given("Ann Bea").roll("66623>666").advice.options).toMatchObject([
      { keep: [], turnPoints: 600, diceToRoll: 2, shouldBank: true },
    ]);
  });

  test("points taken over by a piggyback must be rolled", () => {
    const game = given("Ann Bea", { piggyback: true }).roll("66623").bank().piggyback();
    expect(game.advice.options).toMatchObject([{ turnPoints: 600, shouldBank: false }]);
  });

  test("in the final round only a bank that leads is worth taking", () => {
    const chase = (rules) => given("Ann Bea", rules).turns(9000, 10_000).roll("11123>111");
    expect(chase({}).advice).toMatchObject({
      goal: "BEAT_THE_LEADER",
      notModelled: [],
      options: [{ shouldBank: false, chanceToLead: 20 / 36 }],
    });
    expect(chase({ tie: "SHARED" }).advice.options).toMatchObject([
      { shouldBank: true, chanceToLead: 1 },
    ]);
  });

  test.each([{}, { hotDice: "MUST_ROLL" }, { preset: "ZILCH" }, { preset: "BOX", keep: "BEST" }])(
    "under %j, a naive solver agrees on the chance to lead",
    (changes) => {
      const game = given("Ann Bea", changes).turns(8000, 10_000);
      const { rules } = game.setup;
      const { options } = game.roll("115234".slice(0, rules.dice)).advice;
      const naive = naiveSolver(rules, (banked) => (banked > 2000 ? 1 : 0), 60_000);
      const chances = options.map((option) => option.chanceToLead);
      expect(chances).toEqual(
        options.map((option) => expect.closeTo(naive(option.turnPoints, option.diceToRoll), 12)),
      );
      expect(chances).toEqual(chances.toSorted((a, b) => b - a));
    },
  );

  test("with no final round, a bank that wins the game comes first", () => {
    const game = given("Ann Bea", { finalRound: "NONE" }).turns(9850, 0).roll("15633");
    expect(game.advice.options).toMatchObject([
      { keep: [1, 5], shouldBank: true },
      { keep: [1], shouldBank: false },
      { keep: [5], shouldBank: false },
    ]);
  });

  test("a leader who plays last banks the win, which a farkle's penalty would lose", () => {
    const rules = { turnLimit: 2, streakLength: 1, streakPenalty: 500 };
    const shouldBank = (game) => game.roll("12346>1").advice.options[0].shouldBank;
    expect(shouldBank(given("Ann Bea", rules).turns(500, 700, 100))).toBe(true);
    expect(shouldBank(given("Ann Bea", rules).turns(700, 500))).toBe(false);
    // The player who started the final round has left.
    expect(shouldBank(given("Ann Bea Cat").turns(0, 0, 500, 10_000, 0).leave("Ann"))).toBe(true);
  });

  test("turns that others still have are named", () => {
    const game = given("Ann Bea Cat", { finalRound: "AFTER_EACH_NEW_LEADER" }).turns(10_000);
    expect(game.advice.notModelled).toEqual([
      "the extra turns after each new leader",
      "the players who have yet to take their last turn",
    ]);
  });
});
