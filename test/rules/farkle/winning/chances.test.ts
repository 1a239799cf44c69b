import { describe, expect, test } from "@jest/globals";
import { sumOf } from "../../../../src/rules/lists.ts";
import { prepareFarkle } from "../../../../src/rules/odds.ts";
import { given } from "../given.ts";
import { adviceOf, bestPlay, chancesOf, forecastOf, solutionTo } from "./given.ts";

const GREED = { preset: "GREED" };
const near = (chances, digits = 9) => chances.map((chance) => expect.closeTo(chance, digits));

test("rules are prepared once, in slices, and an answer that comes meanwhile finishes the work", () => {
  const game = given("Ann Bea Cat", { targetScore: 7350 });
  const slices = () => prepareFarkle(game.setup.rules);
  const begun = slices();
  for (let slice = 0; slice < 1000; slice++) expect(begun.next().done).toBe(false);
  expect(sumOf(chancesOf(game))).toBeCloseTo(1, 12);
  expect([begun.next().done, slices().next().done]).toEqual([true, true]);
});

describe("the roll for first player", () => {
  test("begins level", () => {
    expect(chancesOf(given("Ann Bea Cat", {}, { rollOff: true }))).toEqual(
      near([1 / 3, 1 / 3, 1 / 3]),
    );
  });

  test("weighs each player's chance to start", () => {
    const game = given("Ann Bea", GREED, { rollOff: true }).roll("5");
    const [first, second] = chancesOf(given("Ann Bea", GREED), solutionTo(game));
    // Bea rolls lower four times in six, and wins half of the ties.
    const starts = 4.5 / 6;

    expect(chancesOf(game, solutionTo(game))[0]).toBeCloseTo(
      starts * first + (1 - starts) * second,
      4,
    );
  });

  test("counts out a player who has been beaten", () => {
    const [ann, bea, cat] = chancesOf(
      given("Ann Bea Cat", GREED, { rollOff: true }).roll("11", "66"),
    );

    expect(bea).toBeGreaterThan(cat);
    expect(cat).toBeGreaterThan(ann);
  });
});

describe("within a turn", () => {
  test("a roll that awaits a keep is worth its best play", () => {
    const game = given("Ann Bea Cat").turns(2000, 3000, 500).roll("11523");

    expect(chancesOf(game)[0]).toBeCloseTo(adviceOf(game).options[0].winChance, 12);
  });

  test("a player who is not on the board may not bank", () => {
    const [best] = adviceOf(given("Ann Bea").roll("15234>15")).options;

    expect(best).toMatchObject({ shouldBank: false, winChanceIfBanking: null });
  });

  test("the same roll is banked from ahead and rolled on from behind", () => {
    const after = (...totals) =>
      given("Ann Bea Cat")
        .turns(...totals)
        .roll("55523");

    expect(bestPlay(after(8000, 6000, 6000))).toBe("keep 555 and bank");
    expect(bestPlay(after(1000, 9900, 9900))).toMatch(/roll$/);
  });

  test("a bank that is on offer is weighed beside a fresh turn", () => {
    const game = given("Ann Bea", { piggyback: true }).roll("12345>12345").bank();
    const { winChanceIfPiggybacking, options, whyEstimated } = adviceOf(game);

    expect(whyEstimated).toContain("PIGGYBACK");
    expect(winChanceIfPiggybacking).toBeGreaterThan(options[0].winChance);
    expect(chancesOf(game)[1]).toBeCloseTo(winChanceIfPiggybacking, 12);
    expect(chancesOf(game.piggyback())[1]).toBeCloseTo(winChanceIfPiggybacking, 12);
  });

  test("an exact target is hit and not passed", () => {
    const game = given("Ann Bea", { exactTarget: true }).turns(9950, 9000).roll("11523");

    expect(bestPlay(game)).toBe("keep 5 and bank");
    expect(chancesOf(game)).toEqual([1, 0]);
  });

  test("a farkle that would end a streak costs its penalty", () => {
    const ifRolling = (...turns) =>
      adviceOf(
        given("Ann Bea Cat", { preset: "ZILCH" })
          .turns(...turns)
          .roll("111523>1115"),
      ).options[0].winChanceIfRolling;

    expect(ifRolling(500, 500, 500, 0, 0, 0, 0, 0, 0)).toBeLessThan(
      ifRolling(500, 500, 500) - 0.01,
    );
  });

  test("there is no advice in the roll-off or after the end", () => {
    expect(adviceOf(given("Ann Bea", {}, { rollOff: true }))).toBeNull();
    expect(adviceOf(given("Ann Bea").turns(10_000, 0))).toBeNull();
  });
});

describe("the final round", () => {
  test("is exact for two with no solution, and is the chance to take the lead", () => {
    const game = given("Ann Bea").turns(0, 9000, 10_200).roll("15234");

    expect(forecastOf(game).isExact).toBe(true);
    expect(adviceOf(game).options.map(({ winChance }) => winChance)).toEqual(
      near(game.advice.options.map(({ chanceToLead }) => chanceToLead)),
    );
  });

  test.each([15_000, 60_000])("%i points behind, tiny chances keep their order", (lead) => {
    const { options } = adviceOf(given("Ann Bea").turns(lead).roll("11523"));
    const chances = options.map(({ winChance }) => winChance);

    expect(chances[0]).toBeLessThan(0.001);
    expect(chances.at(-1)).toBeGreaterThan(0);
    expect(chances).toEqual([...new Set(chances)].sort((a, b) => b - a));
    expect(options.some(({ shouldBank }) => shouldBank)).toBe(false);
  });

  test("whoever has had her last turn and trails has no chance", () => {
    const game = given("Ann Bea Cat Dot").turns(0, 9000, 9000, 9000, 10_000, 0);

    expect(chancesOf(game)[1]).toBe(0);
    expect(chancesOf(game.turns(1500))[0]).toBe(0);
  });

  test("she is still in it if each new leader is answered", () => {
    const rules = { finalRound: "AFTER_EACH_NEW_LEADER" };
    const game = given("Ann Bea Cat", rules).turns(0, 9000, 9000, 10_000, 1100);

    expect(chancesOf(game)[0]).toBeGreaterThan(0.1);
  });

  test("a chaser who has passed the leader rolls on only if another is close behind", () => {
    const withCatOn = (total) => given("Ann Bea Cat").turns(0, 9950, total, 10_000).roll("12346>1");

    expect(adviceOf(withCatOn(500)).options[0].shouldBank).toBe(true);
    expect(adviceOf(withCatOn(9950)).options[0].shouldBank).toBe(false);
  });

  test.each([{}, { exactTarget: true }, { turnLimit: 1 }])(
    "under %j, players who share the lead have the same chance",
    (rules) => {
      const game = given("Ann Bea Cat Dot", { tie: "SHARED", ...rules }).turns(10_000, 10_000);
      const [ann, bea] = chancesOf(game);

      expect(ann).toBeCloseTo(0.5, 2);
      expect(bea).toBeCloseTo(ann, 12);
    },
  );

  test("a player who is level with the last to play can still share the win", () => {
    const game = given("Ann Bea Cat", { tie: "SHARED", turnLimit: 2 }).turns(500, 0, 1000, 500);

    expect(chancesOf(game)[0]).toBeGreaterThan(0.01);
  });

  test("a leader who plays last under a turn limit has won", () => {
    expect(chancesOf(given("Ann Bea", { turnLimit: 2 }).turns(0, 1000, 500))).toEqual([0, 1]);
  });

  test("a lead counts for more as a turn limit nears", () => {
    const ledWith = (turnLimit) =>
      chancesOf(given("Ann Bea Cat", { turnLimit, targetScore: 1e6 }).turns(1500, 500, 500))[0];

    expect(ledWith(3)).toBeGreaterThan(ledWith(10) + 0.1);
    expect(ledWith(10)).toBeGreaterThan(ledWith(1000) + 0.1);
    expect(ledWith(1000)).toBeGreaterThan(1 / 3);
  });
});

describe("the table", () => {
  test("a leaver has no chance, and the two who are left have exact ones", () => {
    const game = given("Ann Bea Cat", GREED).turns(500, 2500, 1000);
    const solution = solutionTo(game);
    const [ann, cat] = chancesOf(given("Ann Cat", GREED).turns(500, 1000), solution);

    expect(forecastOf(game, solution).whyEstimated).toEqual(["MANY_PLAYERS"]);
    expect(chancesOf(game.leave("Bea"), solution)).toEqual(near([ann, 0, cat]));
    expect(forecastOf(game, solution).isExact).toBe(true);
  });

  test("a latecomer has a small one", () => {
    const { chances } = forecastOf(given("Ann Bea").turns(7000, 7000).join("Cat", 2));

    expect(chances.map(({ player }) => player)).toEqual([0, 2, 1]);
    expect(chances[1].chance).toBeGreaterThan(0);
    expect(chances[1].chance).toBeLessThan(0.02);
  });

  test("a total that the dice cannot make gives an estimate", () => {
    const game = given("Ann Bea", GREED).turns(525);

    expect(forecastOf(game, solutionTo(game)).whyEstimated).toEqual(["UNEVEN_TOTALS"]);
  });

  test.each([
    {},
    { targetScore: 1e6 },
    { scoring: { ofAKind: [{ face: 5, count: 1, points: 51 }] } },
  ])("under %j, more points give a better chance", (rules) => {
    const chances = [0, 500, 1000, 3000, 8000].map(
      (total) => chancesOf(given("Ann Bea Cat Dot", rules).turns(total, 2000, 4000))[0],
    );

    expect(chances).toEqual([...new Set(chances)].sort((a, b) => a - b));
  });

  test("twelve players' chances add up to 1, and fall with their seats", () => {
    const chances = chancesOf(given("a b c d e f g h i j k l"));

    expect(sumOf(chances)).toBeCloseTo(1, 12);
    expect(chances).toEqual(chances.toSorted((a, b) => b - a));
  });
});

test.each([
  ["a win", () => given("Ann Bea Cat").turns(10_000, 0, 0), [1, 0, 0]],
  ["a tie that goes to the first", () => given("Ann Bea").turns(10_000, 10_000), [1, 0]],
  ["a shared tie", () => given("Ann Bea", { tie: "SHARED" }).turns(10_000, 10_000), [0.5, 0.5]],
  ["an early end", () => given("Ann Bea").turns(500, 600).endEarly(), [0, 1]],
  ["paper cards", () => given("Ann Bea Cat").cards([500, 10_000, 0]), [0, 1, 0]],
])("after %s, the chances are the result", (_, finished, chances) => {
  expect(chancesOf(finished())).toEqual(chances);
  expect(forecastOf(finished()).isExact).toBe(true);
});
