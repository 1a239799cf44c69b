import { expect, test } from "@jest/globals";
import { farkle, resolveFarkleRules } from "../../../src/rules/farkle/index.ts";
import { dice, given, refusalOf } from "./given.ts";

test("the published example turn", () => {
  const game = given("Ann Bea")
    .roll("15633")
    .expect({
      points: 0,
      diceToRoll: 0,
      rolled: dice("15633"),
      verdict: { player: 0, points: 150 },
    })
    .keep("1")
    .expect({ points: 100, diceToRoll: 4, keepOptions: [] })
    .roll("1153>115")
    .expect({ points: 350, diceToRoll: 1, canBank: false, minimumBank: 500 })
    .refuses({ kind: "BANK" }, "CANNOT_BANK: Ann needs 500 to bank, and has 350. Roll on.")
    .roll("5>5")
    .expect({ points: 400, diceToRoll: 5 })
    .roll("12246")
    .expect({ canBank: true })
    .bank()
    .expect({ up: "Bea", totals: [500, 0], onTheBoard: [true, false], verdict: { total: 500 } });
  expect(game.sheet).toEqual([
    {
      number: 1,
      player: 0,
      outcome: "BANKED",
      points: 500,
      penalty: 0,
      rolls: [
        { dice: dice("15633"), kept: [1], points: 100 },
        { dice: dice("1153"), kept: [1, 1, 5], points: 250 },
        { dice: [5], kept: [5], points: 50 },
        { dice: dice("12246"), kept: [1], points: 100 },
      ],
    },
  ]);
});

test("a farkle loses the turn's points", () => {
  const game = given("Ann Bea")
    .roll("11123>111", "46")
    .expect({ up: "Bea", totals: [0, 0] });
  expect(game.sheet).toMatchObject([{ outcome: "FARKLED", points: 0, rolls: [{}, { kept: [] }] }]);
});

test("once on the board any bank will do, but not before a roll", () => {
  given("Ann Bea")
    .turns(500, 0)
    .refuses({ kind: "BANK" }, "CANNOT_BANK: Ann must roll before banking.")
    .roll("52234")
    .bank()
    .expect({ totals: [550, 0] });
});

test.each([
  ["12234>122", "In 1-2-2, 2-2 would not score. From 1-2-2-3-4, keep 1."],
  ["22223>2222", "In 2-2-2-2, 2 would not score. From 2-2-2-2-3, keep 2-2-2."],
  ["12234>11", "1-1 was not rolled. From 1-2-2-3-4, keep 1."],
  ["52234>1111111111111111", "You cannot keep 16 dice. From 5-2-2-3-4, keep 5."],
  ["22346>2", "2-2-3-4-6 is a farkle. Send it with no keep."],
])("%s is an illegal keep, and its roll is not recorded", (roll, message) => {
  given("Ann Bea")
    .refuses((game) => game.roll(roll), `ILLEGAL_KEEP: ${message}`)
    .expect({ up: "Ann", diceToRoll: 5 });
});

test("a keep needs a roll and at least one die", () => {
  given("Ann Bea")
    .refuses((game) => game.keep("1"), "ILLEGAL_KEEP: No roll awaits a keep.")
    .roll("12234")
    .refuses((game) => game.keep(""), "ILLEGAL_KEEP: You cannot keep 0 dice.");
});

test("GREED keeps every scoring die", () => {
  given("Ann Bea", { preset: "GREED" })
    .roll("15633")
    .refuses((game) => game.keep("1"), "ILLEGAL_KEEP: 1 is not the best-scoring keep.")
    .keep("51")
    .expect({ points: 150, diceToRoll: 3 });
});

test("ZILCH: four and a pair, and nothing, are hot dice", () => {
  given("Ann Bea", { preset: "ZILCH" })
    .roll("433343>333344")
    .expect({ points: 1500, diceToRoll: 6 })
    .roll("223346>223346")
    .expect({ points: 2000, diceToRoll: 6 });
});

test("ZILCH: every bank is 300, and a third farkle running costs 500", () => {
  const game = given("Ann Bea", { preset: "ZILCH" })
    .turns(0, 300, 0)
    .roll("122346")
    .refuses({ kind: "BANK" }, "CANNOT_BANK: Bea needs 300")
    .turns(0, 0, 0)
    .expect({ totals: [-500, 300] })
    .turns(0, 0)
    .expect({ totals: [-500, -200], onTheBoard: [false, true] });
  expect(game.board.scorecards.map((card) => card.farklesInARow)).toEqual([1, 0]);
  expect(game.sheet.map((turn) => turn.penalty)).toEqual([0, 0, 0, 0, 500, 0, 0, 500]);
});

test("forced hot dice must be rolled once, and then banking is allowed again", () => {
  given("Ann Bea", { preset: "BOX", hotDice: "MUST_ROLL" })
    .roll("123456")
    .expect({ canBank: false })
    .keep("123456")
    .refuses({ kind: "BANK" }, "CANNOT_BANK: Ann has hot dice, and must roll them again.")
    .roll("123446>1")
    .bank()
    .expect({ totals: [1600, 0] });
});

test("a piggyback takes over the points and the remaining dice, and must roll them", () => {
  given("Ann Bea", { piggyback: true })
    .roll("66623")
    .bank()
    .expect({ up: "Bea", piggyback: { points: 600, diceToRoll: 2 }, diceToRoll: 5 })
    .piggyback()
    .expect({ points: 600, diceToRoll: 2, piggyback: null, canBank: false })
    .refuses({ kind: "BANK" }, "CANNOT_BANK: Bea must roll")
    .refuses((game) => game.roll("11111"), "WRONG_DICE_COUNT: This roll takes 2 dice, not 5.")
    .roll("15")
    .bank()
    .expect({ totals: [600, 750], piggyback: { points: 750, diceToRoll: 5 } });
});

test.each([
  ["a roll", (game) => game.roll("12234")],
  ["a farkle", (game) => game.roll("22346")],
  ["a turn entered as a total", (game) => game.turns(500)],
  ["the roller's leaving", (game) => game.leave("Bea")],
  ["a correction of the bank to a farkle", (game) => game.correct(1, 0)],
])("no piggyback is on offer after %s", (_, next) => {
  const game = given("Ann Bea Cat", { piggyback: true }).roll("66623").bank();
  next(game).refuses({ kind: "PIGGYBACK" }, "ILLEGAL_MOVE: No bank is on offer.");
});

test("a total replaces the turn's dice, and obeys the opening score", () => {
  const game = given("Ann Bea")
    .roll("12234>1", "1522")
    .refuses((game) => game.turns(450), "CANNOT_BANK: Ann needs 500 to bank, not 450.")
    .refuses((game) => game.turns(-50), "BAD_USER_INPUT")
    .turns(650);
  expect(game.sheet).toMatchObject([{ points: 650, rolls: [] }]);
});

test("the engine's figure counts, and claims are tallied", () => {
  const game = given("Ann Bea")
    .play({ kind: "ROLL", dice: dice("66623"), keep: dice("666"), claimedPoints: 600 })
    .roll("15")
    .play({ kind: "KEEP", dice: [1, 5], claimedPoints: 200 })
    .expect({ verdict: { points: 150 } })
    .refuses({ kind: "BANK", claimedTotal: 0.5 }, "BAD_USER_INPUT")
    .play({ kind: "BANK", claimedTotal: 750 })
    .play({ kind: "TURN_TOTAL", points: 500, claimedTotal: 50 })
    .expect({ totals: [750, 500], verdict: { player: 1, total: 500 } })
    .endEarly();
  expect(game.results).toMatchObject([
    { claims: 3, rightClaims: 2 },
    { claims: 1, rightClaims: 0 },
  ]);
});

test("a move is checked for faces, the end, the player, an awaited keep, then the count", () => {
  given("Ann Bea")
    .roll("12234")
    .refuses({ kind: "ROLL", dice: [1], player: 1 }, "NOT_YOUR_TURN: Ann is up, not Bea.")
    .refuses({ kind: "ROLL", dice: [1] }, "KEEP_REQUIRED: Keep dice from 1-2-2-3-4 first, or bank")
    .turns(10_000, 0)
    .refuses({ kind: "ROLL", dice: [7], player: 1 }, "BAD_USER_INPUT")
    .refuses({ kind: "ROLL", dice: [1], player: 1 }, "GAME_OVER");
});

test.each([
  { kind: "CLOSE_TABLE", table: 1 },
  { kind: "ROLL", dice: dice("12345"), round: 1 },
  { kind: "ROLL", dice: dice("12345"), table: 2 },
  { kind: "JOIN", player: 2, table: 2 },
  { kind: "PIGGYBACK" },
])("%j is not a move of this game", (move) => {
  given("Ann Bea").refuses(move, "ILLEGAL_MOVE");
});

test.each([{ players: 1 }, { players: 13 }, { players: 2, firstPlayer: 2 }])(
  "a game cannot start with %j",
  (seating) => {
    const setup = { kind: "FARKLE", rules: resolveFarkleRules(), ...seating };
    expect(refusalOf(() => farkle.start(setup))).toMatch(/^BAD_USER_INPUT/);
  },
);

test("an endless turn is cut short, and can still be finished", () => {
  given("Ann Bea", { hotDice: "MUST_ROLL" })
    .roll(...Array(100).fill("12345>12345"))
    .refuses((game) => game.roll("12345"), "LIMIT_EXCEEDED")
    .turns(150_000)
    .expect({ up: "Bea" });
});

test("totals stay inside a 32-bit integer", () => {
  const game = given("Ann Bea", { finalRound: "AFTER_EACH_NEW_LEADER" }).turns(500_000);
  game
    .turns(...Array(3999).fill(1_000_000))
    .refuses((game) => game.turns(1_000_000), "LIMIT_EXCEEDED");
  game.endEarly().expect({ totals: [1_999_500_000, 2_000_000_000] });
});
