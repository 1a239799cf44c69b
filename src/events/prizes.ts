import * as z from "zod";
import { authorizeLeague } from "../core/access.ts";
import type { Context } from "../core/context.ts";
import { NoInput } from "../core/types.ts";
import { relation } from "../core/use-case.ts";
import { write } from "../core/write.ts";
import { sqlIn } from "../database/database.ts";
import { awardFields, Payout, payoutOf, presentPlan, withWinners } from "../games/payout.ts";
import { PrizePlanType } from "../kinds/common/prize-plan.ts";
import { reviseLeague } from "../leagues/revision.ts";
import { costs } from "../limits.ts";
import { type Event, EventId, loadEvent } from "./event.ts";
import { eventContest, loadEventGames, readEventGames } from "./games.ts";
import { changeEvent } from "./manage.ts";

async function planOf(context: Context, { id, leagueId }: Event): Promise<unknown> {
  await authorizeLeague(context, "VIEWER", leagueId);
  return (await loadEvent(context, id))?.prizePlan ?? null;
}

export const eventPrizePlan = relation({
  description: "Its buy-in and prizes; null if it pays nothing. Needs one of the league's keys.",
  input: NoInput,
  output: PrizePlanType.nullable(),
  run: async (context, event: Event) => presentPlan(await planOf(context, event)),
});

export const eventPrizes = relation({
  description:
    "Who gets what; null while any of its games is being played, or if it has no prize plan. Needs one of the league's keys.",
  input: NoInput,
  output: Payout.nullable(),
  cost: costs.rounds,
  async run(context, event: Event) {
    const plan = await planOf(context, event);
    return payoutOf(eventContest(await loadEventGames(context, event.id)), plan);
  },
});

export const awardEventPrize = write("awardEventPrize", {
  description:
    "Says who was given one of an event's prizes by hand, or who won the roll-off for a tied one. Needs an organizer's key.",
  namesPlayers: true,
  input: z.strictObject({ id: EventId, ...awardFields }),
  output: z.strictObject({
    prizes: Payout.nullable().describe("What the event pays; null while a game is being played."),
  }),
  run: (context, { id, ...award }, commit) =>
    changeEvent(context, "ORGANIZER", id, commit, async (transaction, event) => {
      const contest = eventContest(await readEventGames(sqlIn(transaction), [id]));
      const prizePlan = withWinners(contest, event.prizePlan, award);
      await transaction.event.updateMany({ where: { id }, data: { prizePlan } });
      await reviseLeague(transaction, event.leagueId);
      return { prizes: payoutOf(contest, prizePlan) };
    }),
});
