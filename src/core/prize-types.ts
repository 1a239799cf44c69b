import * as z from "zod";
import { limits } from "../limits.ts";
import { choice, Flag, Int, object } from "./types.ts";

export const PrizeKind = choice("PrizeKind", "What a Bunco prize is given for.", {
  MOST_WINS: "The most Ws.",
  MOST_BUNCOS: "The most Buncos.",
  MOST_LOSSES: "The most Ls.",
  HALF_AND_HALF: "The closest to as many Ws as Ls.",
  FIRST_BUNCO: "The night's first Bunco.",
  LAST_BUNCO: "The night's last Bunco.",
  FUZZY_DIE: "Holding the fuzzy die at the end.",
});

function prizePlan(suffix: "" | "Input") {
  const Prize = object(`Prize${suffix}`, "One prize: a fixed amount, or a share of the pot.", {
    kind: PrizeKind,
    cents: Int.optional().describe("A fixed amount."),
    percent: Int.optional().describe("A share of the pot."),
  });
  return object(`PrizePlan${suffix}`, "What a Bunco night costs, and what it pays.", {
    buyInCents: Int.describe("What each player puts in the pot."),
    onePrizeEach: Flag.default(false).describe("Whether a winner is passed over for later prizes."),
    prizes: z.array(Prize).max(limits.ruleEntries).describe("In the order they are given."),
  });
}

export const PrizePlan = prizePlan("");
export const PrizePlanInput = prizePlan("Input");
