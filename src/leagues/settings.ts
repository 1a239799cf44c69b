import type * as z from "zod";
import { authorizeLeague } from "../core/access.ts";
import { PrizePlan, PrizePlanInput } from "../core/prize-types.ts";
import { BuncoRules, BuncoRulesInput, FarkleRules, FarkleRulesInput } from "../core/rule-types.ts";
import { NoInput, object, type View } from "../core/types.ts";
import { relation } from "../core/use-case.ts";
import { asJson, type Transaction } from "../database/database.ts";
import { type League as LeagueRow, Prisma } from "../database/generated/client.ts";
import { requirePrizePlan, resolveBuncoRules } from "../rules/bunco/index.ts";
import { resolveFarkleRules } from "../rules/farkle/index.ts";
import { type League, requireLeague } from "./league.ts";

/** How long after its end a game is still tonight's: open to scorekeepers, and to a new prize plan. */
export const STILL_TONIGHT_MS = 24 * 60 * 60 * 1000;

export const LeagueSettings = object("LeagueSettings", "How a league plays.", {
  buncoRules: BuncoRules.describe("The house rules that its Bunco games start from."),
  farkleRules: FarkleRules.describe("The house rules that its Farkle games start from."),
  prizePlan: PrizePlan.nullable().describe(
    "The buy-in and prizes of a Bunco night, if it has any.",
  ),
});
export type LeagueSettings = View<typeof LeagueSettings>;

export const settingChanges = {
  buncoRules: BuncoRulesInput.optional().describe(
    "Changes the house rules for Bunco games started from now on.",
  ),
  farkleRules: FarkleRulesInput.optional().describe(
    "Changes the house rules for Farkle games started from now on.",
  ),
  prizePlan: PrizePlanInput.optional().describe(
    "Replaces the buy-in and prizes; no prizes removes the plan. Nights that ended over 24 hours ago keep theirs.",
  ),
};

export function settingsOf(league: LeagueRow): LeagueSettings {
  const stored = league as { [Name in keyof LeagueSettings]: unknown } as Partial<LeagueSettings>;
  return {
    buncoRules: stored.buncoRules ?? resolveBuncoRules(),
    farkleRules: stored.farkleRules ?? resolveFarkleRules(),
    prizePlan: stored.prizePlan ?? null,
  };
}

export const leagueSettings = relation({
  description: "The house rules and prizes. Needs one of the league's keys.",
  input: NoInput,
  output: LeagueSettings,
  async run(context, { id }: League) {
    await authorizeLeague(context, "VIEWER", id);
    return settingsOf(await requireLeague(context, id));
  },
});

/** Checks the changes, and gives the league's columns for them. */
export async function changeSettings(
  transaction: Transaction,
  league: LeagueRow,
  { buncoRules, farkleRules, prizePlan }: z.output<z.ZodObject<typeof settingChanges>>,
): Promise<Prisma.LeagueUpdateInput> {
  const current = settingsOf(league);
  const columns: Prisma.LeagueUpdateInput = {};
  if (buncoRules) columns.buncoRules = asJson(resolveBuncoRules(buncoRules, current.buncoRules));
  if (farkleRules)
    columns.farkleRules = asJson(resolveFarkleRules(farkleRules, current.farkleRules));
  if (prizePlan) {
    const hasPrizes = prizePlan.prizes.length > 0;
    if (hasPrizes) requirePrizePlan(prizePlan);
    columns.prizePlan = hasPrizes ? asJson(prizePlan) : Prisma.DbNull;
    if (current.prizePlan) await keepPlanOnPastNights(transaction, league.id, current.prizePlan);
  }
  return columns;
}

async function keepPlanOnPastNights(
  transaction: Transaction,
  leagueId: string,
  plan: object,
): Promise<void> {
  await transaction.game.updateMany({
    where: {
      leagueId,
      kind: "BUNCO",
      prizePlan: { equals: Prisma.DbNull },
      endedAt: { lt: new Date(Date.now() - STILL_TONIGHT_MS) },
    },
    data: { prizePlan: asJson(plan) },
  });
}
