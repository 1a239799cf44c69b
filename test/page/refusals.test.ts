import { beforeAll, expect, test } from "@jest/globals";
import { Api } from "../../web/api/client.ts";
import { inPlainWords } from "../../web/ui/refusals.ts";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();

// The page calls the server that it came from.
beforeAll(() => {
  globalThis.location = new URL(rollbook.url);
});

/** Sends a mutation as the page does, and gives the words that the page shows for its refusal. */
function wordsFor({ key }, mutation, input) {
  return new Api(key).mutate(mutation, input).then(() => "It was accepted.", inPlainWords);
}

const plan = (prizes, buyInCents = 500) => ({ prizePlan: { buyInCents, prizes } });
const half = { kind: "MOST_WINS", percent: 50 };

test.each([
  [{ farkleRules: { streakLength: 3, streakPenalty: 0 } }, /^“.*cost.*” does not go with “.*cost/],
  [{ farkleRules: { scoring: { threePairs: 500 } } }, /^“Three pairs” does not go with “Dice/],
  [
    { farkleRules: { scoring: { ofAKind: [{ face: 1, count: 1, points: 9e8 }] } } },
    /^“Points” must be from 0 to/,
  ],
  [{ buncoRules: { miniPoints: 30 } }, "“Points for a mini” must be from 0 to 20."],
  [
    { buncoRules: { fuzzyDiePassesOn: "WIPE_OUT", wipeOut: false } },
    "For a wipe-out to pass the fuzzy die, turn on “1-1-1 wipes out the side's points”.",
  ],
  [plan([half, half]), "A prize is listed twice. Set one to None, or tick “One prize each”"],
  [plan([half, { kind: "FUZZY_DIE", percent: 60 }]), "together they take at most 100%"],
  [plan([half], 2_000_000), /^An amount must be from 0 to 10.000.00/],
  [plan([{ kind: "WINNER" }]), "Each prize needs an amount"],
  [plan([{ kind: "BY_HAND" }]), "A prize that is given by hand needs a name"],
  [
    { farklePrizePlan: plan([{ kind: "BY_HAND", name: "x".repeat(101) }]).prizePlan },
    "That is too long: the most is 100.",
  ],
  [{ rankings: [{ kind: "FARKLE", order: ["BUNCOS"] }] }, "this game's own figures"],
  [
    { rankings: [{ kind: "FARKLE", order: ["POINTS"], minimumGames: -1 }] },
    /^“Games needed for a rank” must be/,
  ],
  [{ buncoRules: { bell: "TIMER" } }, /^“The bell is rung by” does not go with “Tables of four/],
  [{ buncoRules: { timerSeconds: 5 } }, /^“Seconds on the timer” must be from 10 to/],
  [{ name: "x".repeat(500) }, "That is too long: the most is 100. Shorten it."],
  [{ name: " " }, "A name cannot be blank"],
  [{ timeZone: "Mars/Olympus" }, "does not know that time zone"],
])("the refusal of setting %# is put in the page's words", async (change, words) => {
  const league = await rollbook.league("");
  expect(await wordsFor(league, "updateLeague", { leagueId: league.id, ...change })).toMatch(words);
});

test("the league's other refusals are plain, and name a way out", async () => {
  const league = await rollbook.league("Ann Bea Cat Dot Eve Flo Gil Hal Ida Jo Kim Lu Mo");
  const leagueId = league.id;
  const words = (mutation, input, as = league) => wordsFor(as, mutation, { leagueId, ...input });
  const names = ["Zoe"];
  expect(await words("addPlayers", { names }, { key: undefined })).toMatch("needs a link");
  expect(await words("addPlayers", { names }, { key: "rb_wrong" })).toMatch("The key is wrong");
  expect(await words("addPlayers", { names }, await league.keyFor("VIEWER"))).toMatch(
    "Your link does not allow this.",
  );
  expect(await words("addPlayers", { names }, await rollbook.league(""))).toMatch(
    "It is no longer there",
  );
  expect(await words("addPlayers", { names: ["ann"] })).toMatch("or add an initial");
  expect(await words("startFarkleGame", { playerIds: league.idsOf() })).toBe(
    "These rules take from 2 to 12 players. Change how many are in a game, or the rules.",
  );
  const season = { name: "Spring", startsOn: "2026-03-01" };
  expect(await words("createSeason", { ...season, endsOn: "2026-02-01" })).toMatch(
    "A season cannot end before it starts",
  );

  const cards = league.idsOf("Ann Bea").map((playerId) => ({ playerId, total: 10_001 }));
  expect(await words("recordFarkleGame", { cards, playedOn: "0026-03-01" })).toMatch("its year");
  expect(await words("recordFarkleGame", { cards, playedOn: "2026-03-01" })).toMatch(
    /^The cards do not add up: .*Ann.* Mend them, or record them as they are\.$/,
  );
});

test("the refusals of an event and its heats name no field", async () => {
  const league = await rollbook.league("Ann Bea Cat Dot");
  const cup = { leagueId: league.id, name: "Cup", day: "2027-04-10" };
  const create = (changes) => wordsFor(league, "createEvent", { ...cup, ...changes });
  expect(await create({ day: "0027-04-10" })).toMatch("Check its year.");
  expect(await create({ place: "x".repeat(300) })).toMatch("That is too long: the most is 200.");
  expect(await create({ note: "\u0000" })).toMatch("The place or the note holds hidden");

  const { event } = await league.mutate("createEvent", cup, "event { id }");
  const heats = { id: event.id, kind: "FARKLE", playerIds: league.idsOf(), heatSize: 2 };
  const draw = (changes) => wordsFor(league, "drawHeats", { ...heats, ...changes });
  expect(await draw({ heatSize: 1 })).toMatch(/^“Players in a heat” must be/);
  expect(await draw({ playerIds: league.idsOf("Ann") })).toMatch(/^These rules take .*2/);
  expect(await draw({})).toBe("It was accepted.");
  expect(await wordsFor(league, "advanceEvent", { id: event.id, stage: 1, places: 0 })).toMatch(
    /^“Places” must be/,
  );
});

test("a spreadsheet's row at fault is named without a field's name", async () => {
  const league = await rollbook.league();
  const csv = `Date,Player,Wins\n2025-03-04,${"A".repeat(200)},4\n2025-03-04,Bea,2`;
  const input = { leagueId: league.id, kind: "BUNCO", csv };
  expect(await wordsFor(league, "importResults", input)).toMatch(/^Row 2: [^`]*$/);
});

test("a game's refusals hold no version, move number or field's name", async () => {
  const league = await rollbook.league("Ann Bea Cat Dot Eve Flo Gil Hal");
  const game = await league.bunco({ rules: { preset: "CLUB" } });
  const words = (mutation, input) => wordsFor(league, mutation, { gameId: game.id, ...input });
  const score = (name, more) => ({ playerId: league.ids[name], ...more });
  const totals = (...scores) => words("enterTableTotals", { round: 1, table: 1, scores });
  expect(await totals(score("Ann", { won: true }), score("Cat", { won: false }))).toMatch(
    "Partners win or lose together.",
  );
  expect(await totals(score("Ann", { points: 21 }), score("Bea", { points: 21 }))).toMatch(
    "The table needs one winner.",
  );
  expect(await totals(score("Eve", { won: true }))).toBe("Eve is not at table 1 in round 1.");

  await game.roll("125", { table: 2 });
  await game.roll("111", { table: 1 });
  await game.move("closeTable", { table: 2 });
  expect(await words("submitRoll", { dice: [1, 2, 3], table: 1, expectedVersion: 0 })).toBe(
    "The game has moved on since then. Look at it again.",
  );
  expect(await totals(score("Ann", { won: true }))).toBe("Round 1 is over. Correct it instead.");
  await game.roll("224", { table: 2 });
  expect(await words("undoMove", { table: 1 })).toMatch("A later move is in the way.");
});

test("a message is shown as it is where the details call for nothing else", () => {
  const details = { field: null, limit: null, moveNumber: null };
  expect(inPlainWords({ code: "BAD_USER_INPUT", message: "Say `why`.", details })).toBe(
    "Say `why`.",
  );
  expect(inPlainWords(new Error("The storage is full."))).toBe("The storage is full.");
});
