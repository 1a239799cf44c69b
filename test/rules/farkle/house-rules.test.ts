import { expect, test } from "@jest/globals";
import { farklePresets, resolveFarkleRules, scoreRoll } from "../../../src/rules/farkle/index.ts";
import { dice, refusalOf } from "./given.ts";

const singles = (points, ...faces) => faces.map((face) => ({ face, count: 1, points }));
const triples = (points) => [1, 2, 3, 4, 5, 6].map((face) => ({ face, count: 3, points }));
const noCombinations = [...singles(0, 1, 5), ...triples(0)];

test.each([
  ["FIVE_DICE", { dice: 5, openingScore: 500, targetScore: 10_000, keep: "ANY" }],
  ["GREED", { dice: 5, openingScore: 300, targetScore: 3000, keep: "BEST" }],
  ["BOX", { dice: 6, openingScore: 500, targetScore: 10_000, streakLength: 0 }],
  ["ZILCH", { dice: 6, openingScore: 0, minimumBank: 300, streakLength: 3, streakPenalty: 500 }],
])("the %s preset", (preset, settings) => {
  expect(resolveFarkleRules({ preset })).toMatchObject({ preset, ...settings });
});

test("changes apply to the league's rules, unless they name a preset", () => {
  const league = resolveFarkleRules({ preset: "BOX", targetScore: 5000, piggyback: true });
  expect(resolveFarkleRules(undefined, league)).toEqual(league);
  expect(resolveFarkleRules({ piggyback: false, dice: undefined }, league)).toEqual({
    ...league,
    piggyback: false,
  });
  expect(resolveFarkleRules({ preset: "BOX" }, league).targetScore).toBe(10_000);
});

test("a scoring entry replaces one combination, and 0 removes it", () => {
  const ofAKind = [...singles(0, 5), { face: 2, count: 3, points: 250 }];
  const rules = resolveFarkleRules({ scoring: { ofAKind } });
  expect(scoreRoll(dice("22251"), rules).points).toBe(350);
  expect(resolveFarkleRules(rules)).toEqual(rules);
});

test.each(farklePresets)(
  "%s resolves again to the same rules as dice are taken and added",
  (preset) => {
    const five = resolveFarkleRules({ preset, dice: 5 });
    const six = resolveFarkleRules({ dice: 6 }, five);
    expect(five.scoring.threePairs).toBe(0);
    expect(resolveFarkleRules(five)).toEqual(five);
    expect(resolveFarkleRules(six)).toEqual(six);
  },
);

test.each([{ streakLength: 0 }, { streakPenalty: 0 }])("%j turns the streak off", (off) => {
  const rules = resolveFarkleRules({ preset: "ZILCH", ...off });
  expect(rules).toMatchObject({ streakLength: 0, streakPenalty: 0 });
});

test.each([
  [{ preset: "YAHTZEE" }, "preset must be one of FIVE_DICE, GREED, BOX, ZILCH, not YAHTZEE"],
  [{ dice: 7 }, "dice must be a whole number from 5 to 6, not 7"],
  [{ targetScore: 0 }, "targetScore must be a whole number from 1 to 1000000, not 0"],
  [{ targetScore: 400 }, "openingScore must be a whole number from 0 to 400, not 500"],
  [{ minimumBank: -50 }, "minimumBank must be a whole number from 0 to 10000, not -50"],
  [{ streakLength: 3 }, "needs both streakLength and streakPenalty, not 3 and 0"],
  [{ streakPenalty: 500 }, "needs both streakLength and streakPenalty, not 0 and 500"],
  [{ keep: "SOME" }, "keep must be one of ANY, BEST, not SOME"],
  [{ scoring: { threePairs: 750 } }, "It takes 6 dice to roll threePairs, not 5"],
  [{ scoring: { runs: [{ from: 1, to: 6, points: 1 }] } }, "6 dice to roll the run from 1 to 6"],
  [{ scoring: { runs: [{ from: 4, to: 2, points: 1 }] } }, "from 6 to 6, not 2"],
  [{ scoring: { ofAKind: singles(50, 7) } }, "A face must be a whole number from 1 to 6, not 7"],
  [{ scoring: { ofAKind: singles(50, 2, 2) } }, "Score 1 of a kind in 2s only once"],
  [{ scoring: { nothing: 100_001 } }, "from 0 to 100000, not 100001"],
  [{ scoring: { ofAKind: singles(10, 2, 3, 4, 6) } }, "No roll can farkle"],
  [{ preset: "GREED", scoring: { ofAKind: noCombinations } }, "No roll can score"],
  // Every roll is "nothing" or a full house, so the dice are always hot.
  [
    { preset: "GREED", scoring: { ofAKind: noCombinations, fullHouse: 900, nothing: 50 } },
    "No roll can farkle",
  ],
])("%j is refused", (changes, reason) => {
  const refusal = refusalOf(() => resolveFarkleRules(changes));
  expect(refusal).toMatch(/^BAD_USER_INPUT/);
  expect(refusal).toContain(reason);
});
