import * as z from "zod";
import { Int, object, Player, Text, type View } from "../core/types.ts";
import { asJson } from "../database/database.ts";
import { Prisma } from "../database/generated/client.ts";
import { PrizeKind, type StoredPlan, WinnerIds } from "../kinds/common/prize-plan.ts";
import { playerAt } from "../kinds/common/stored-game.ts";
import type { Payout as NumberedPayout, PrizePlan } from "../rules/prizes.ts";
import { refuse } from "../rules/refusal.ts";

// What games and events have in common where prizes are concerned.

const PrizeAward = object("PrizeAward", "One prize, and who gets it.", {
  kind: PrizeKind,
  name: Text.nullable().describe("Its name in the plan."),
  cents: Int.describe("What the prize is worth."),
  reason: Text.describe("Why they get it, or why nobody does."),
  winners: z
    .array(
      object("PrizeShare", "One winner's part of a prize.", {
        player: Player.describe("The winner."),
        cents: Int.describe("Her share."),
      }),
    )
    .describe("Level players split it. Empty if it is unclaimed, or the house's."),
  tied: z
    .array(Player)
    .describe(
      "The players who were level for it, if several were. A roll-off can settle it among them.",
    ),
});

export const Payout = object(
  "Payout",
  "Who gets what. The shares, `houseCents` and `unclaimedCents` add up to the pot.",
  {
    potCents: Int.describe("The buy-in, times the players."),
    houseCents: Int.describe("What goes to the house or a charity."),
    unclaimedCents: Int.describe("What no prize or no winner takes."),
    awards: z.array(PrizeAward).describe("In the order of the prize plan."),
  },
);
export type Payout = View<typeof Payout>;

/** A game or an event. The rules know its players by their places in `players`. */
export interface Contest {
  players: readonly Player[];
  isFinished: boolean;
  award(plan: PrizePlan): NumberedPayout;
}

/** Null without a plan, and until the contest is finished. */
export function payoutOf(contest: Contest, stored: unknown): Payout | null {
  const plan = stored as StoredPlan | null;
  if (!plan || !contest.isFinished) return null;
  const numberOf = (id: string): number => contest.players.findIndex((player) => player.id === id);
  const prizes = plan.prizes.map(({ winnerIds, ...prize }) => ({
    ...prize,
    winners: winnerIds?.map(numberOf),
  }));
  const { awards, ...sums } = contest.award({ ...plan, prizes });
  return {
    ...sums,
    awards: awards.map((award) => ({
      ...award,
      winners: award.winners.map(({ player, cents }) => ({
        player: playerAt(contest, player),
        cents,
      })),
      tied: award.tied.map((player) => playerAt(contest, player)),
    })),
  };
}

type StoredPrize = StoredPlan["prizes"][number];

/** The plan as the APIs show it. Its winners are shown in the payout. */
export function presentPlan(stored: unknown): StoredPlan | null {
  const plan = stored as StoredPlan | null;
  return plan && { ...plan, prizes: plan.prizes.map(({ winnerIds: _, ...prize }) => prize) };
}

/** The column for a new plan. A prize that it shares with the old one keeps its winners. */
export function keepingWinners(
  stored: unknown,
  plan: StoredPlan | null,
): Prisma.InputJsonObject | typeof Prisma.DbNull {
  if (!plan) return Prisma.DbNull;
  const before = [...((stored as StoredPlan | null)?.prizes ?? [])];
  const take = (isSame: (old: StoredPrize) => boolean): StoredPrize | undefined => {
    const index = before.findIndex(isSame);
    return index < 0 ? undefined : before.splice(index, 1)[0];
  };
  // Prizes are paired by name first, so that only those left over are taken to have been renamed.
  const namesakes = plan.prizes.map(({ kind, name }) =>
    take((old) => old.kind === kind && old.name === name),
  );
  const prizes = plan.prizes.map((prize, index) => ({
    ...prize,
    winnerIds: (namesakes[index] ?? take((old) => old.kind === prize.kind))?.winnerIds,
  }));
  return asJson({ ...plan, prizes });
}

export const awardFields = {
  prize: Int.min(0).describe("The prize's place in the plan, from 0."),
  playerIds: WinnerIds.describe("Who gets it. An empty list takes an earlier answer back."),
};

/** Checks who is named for a prize, and gives the plan's column with them in it. */
export function withWinners(
  contest: Contest,
  stored: unknown,
  { prize: index, playerIds }: { prize: number; playerIds: readonly string[] },
): Prisma.InputJsonObject {
  const plan = stored as StoredPlan | null;
  if (!plan) {
    refuse(
      "BAD_USER_INPUT",
      "There is no prize plan here. Set one, or give the prize through the game or the event that pays it.",
      { field: "prize" },
    );
  }
  const prize = plan.prizes[index];
  if (!prize || prize.kind === "HOUSE") {
    refuse("BAD_USER_INPUT", "The plan has no such prize for a player. Look at it again.", {
      field: "prize",
    });
  }
  const isByHand = prize.kind === "BY_HAND";
  const winnerIds = playerIds.length > 0 ? [...new Set(playerIds)] : undefined;
  if (winnerIds && !isByHand && !contest.isFinished) {
    refuse("CONFLICT", "Nobody is level for a prize until play is over. Finish it first.");
  }
  const next = { ...plan, prizes: plan.prizes.with(index, { ...prize, winnerIds }) };
  const award = payoutOf(contest, next)?.awards[index];
  // After the end, a prize by hand reaches only those who are in the results.
  const candidates = isByHand
    ? (award?.winners.map(({ player }) => player) ?? contest.players)
    : award?.tied;
  for (const playerId of playerIds) {
    if (candidates?.some(({ id }) => id === playerId)) continue;
    const cause = isByHand
      ? "This prize goes to someone who played"
      : "A roll-off is among the players who ended level for the prize";
    refuse("CONFLICT", `${cause}. Name one of them.`, { playerId });
  }
  if (winnerIds && award && award.winners.length > winnerIds.length) {
    refuse("CONFLICT", "These players are level for a better place too. Settle that one first.", {
      field: "prize",
    });
  }
  return asJson(next);
}
