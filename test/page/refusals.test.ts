import { expect, test } from "@jest/globals";
import { inPlainWords } from "../../web/ui/refusals.ts";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();

const plan = (prizes, buyInCents = 500) => ({
  prizePlan: { buyInCents, onePrizeEach: false, prizes },
});
const half = { kind: "MOST_WINS", percent: 50 };

test.each([
  [
    { farkleRules: { streakLength: 3, streakPenalty: 0 } },
    "A streak needs both “Farkles in a row that cost (0 is off)” and “What they cost”, not 3 and 0.",
  ],
  [{ farkleRules: { targetScore: 2 ** 40 } }, "1099511627776 is too large."],
  [
    { buncoRules: { miniPoints: 30 } },
    "“Points for a mini” must be a whole number from 0 to 20, not 30.",
  ],
  [
    { buncoRules: { fuzzyDiePassesOn: "WIPE_OUT", wipeOut: false } },
    "For a wipe-out to pass the fuzzy die, turn on “1-1-1 wipes out the side's points”.",
  ],
  [
    plan([half, half]),
    "“Most wins” is listed twice. Remove one, or set “One prize each” so that it goes to the runner-up.",
  ],
  [plan([{ ...half, percent: 12.5 }]), "12.5 is not a whole number."],
  [{ name: "x".repeat(500) }, /^“Name” must be at most/],
  [{ timeZone: "my wipeOut" }, /^“Time zone” .*"my wipeOut"/],
])("refusal %# is put in the page's words", async (change, words) => {
  const league = await rollbook.league("");
  const { message } = await league
    .mutate("updateLeague", { leagueId: league.id, ...change })
    .catch((error) => error);
  expect(inPlainWords(message)).toMatch(words);
});
