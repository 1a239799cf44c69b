import * as z from "zod";
import type { Need } from "../core/access.ts";
import { authorize, authorizeLeague, callerOf, refuseUnknown } from "../core/access.ts";
import { type Context, isId } from "../core/context.ts";
import type { AnnounceGames } from "../core/league-lock.ts";
import { Day, GameId, Id, Int, LeagueId, Name, Note, type View } from "../core/types.ts";
import { type Commit, write } from "../core/write.ts";
import type { Transaction } from "../database/database.ts";
import {
  type Event as EventRow,
  type League as LeagueRow,
  Prisma,
} from "../database/generated/client.ts";
import { keepingWinners } from "../games/payout.ts";
import { placementFields, requirePlacement } from "../games/placement.ts";
import { recordUnderLock } from "../games/record.ts";
import { loadGame } from "../games/stored-game.ts";
import { checkedPlan, PrizePlanInput } from "../kinds/common/prize-plan.ts";
import { dayOf, instantAt, playedAtIn } from "../leagues/calendar.ts";
import { reviseLeague } from "../leagues/revision.ts";
import { limits } from "../limits.ts";
import { refuse } from "../rules/refusal.ts";
import { Event, EventId, loadEvent, presentEvent } from "./event.ts";

const fields = {
  name: Name.describe("What it is called."),
  day: Day.describe("Its day, in the league's time zone. It may lie ahead."),
  hostId: Id.optional().describe("The player who hosts it. Empty text removes the host."),
  place: Note.max(2 * limits.nameLength)
    .optional()
    .describe("Where it is. Empty text removes it."),
  note: Note.optional().describe("Anything else. Empty text removes it."),
  prizePlan: PrizePlanInput.optional().describe(
    "One buy-in for each player, and prizes for the whole event; no prizes removes the plan. While it has a plan, its games do not pay by the league's.",
  ),
};
type Changes = Partial<z.output<z.ZodObject<typeof fields>>>;

const output = z.strictObject({ event: Event.describe("The event.") });

/** Runs a change under the lock of the event's league. */
export async function changeEvent<Answer>(
  context: Context,
  need: Need,
  id: string,
  commit: Commit<Answer>,
  change: (
    transaction: Transaction,
    event: EventRow,
    league: LeagueRow,
    announceGames: AnnounceGames,
  ) => Promise<Answer>,
): Promise<Answer> {
  const { leagueId } = await authorize(context, need, ["event", id], loadEvent(context, id));
  return commit.inLeague(leagueId, async (transaction, league, announceGames) => {
    const event =
      (await transaction.event.findUnique({ where: { id } })) ?? refuseUnknown(["event", id]);
    return change(transaction, event, league, announceGames);
  });
}

async function update(
  transaction: Transaction,
  before: EventRow,
  { name, day, hostId, place, note, prizePlan }: Changes,
): Promise<View<typeof output>> {
  const { id, leagueId } = before;
  if (
    hostId &&
    !(isId(hostId) && (await transaction.player.count({ where: { id: hostId, leagueId } })))
  ) {
    refuseUnknown(["player", hostId]);
  }
  const orRemoved = (text?: string): string | null | undefined => (text === "" ? null : text);
  const { host, ...event } = await transaction.event.update({
    where: { id },
    include: { host: true },
    data: {
      name,
      day: day && new Date(day),
      hostId: orRemoved(hostId),
      place: orRemoved(place),
      note: orRemoved(note),
      prizePlan: prizePlan && keepingWinners(before.prizePlan, checkedPlan(prizePlan, "EVENT")),
    },
  });
  return { event: presentEvent(event, host) };
}

export const createEvent = write("createEvent", {
  description: "Plans an event. Needs an organizer's key.",
  namesPlayers: true,
  input: z.strictObject({ leagueId: LeagueId, ...fields }),
  output,
  async run(context, { leagueId, name, day, ...more }, commit) {
    await authorizeLeague(context, "ORGANIZER", leagueId);
    return commit.inLeague(leagueId, async (transaction) => {
      const limit = limits.eventsInLeague;
      if ((await transaction.event.count({ where: { leagueId } })) >= limit) {
        refuse("LIMIT_EXCEEDED", `A league holds at most ${limit} events. Delete one first.`, {
          limit,
        });
      }
      await reviseLeague(transaction, leagueId);
      const event = await transaction.event.create({
        data: { leagueId, name, day: new Date(day) },
      });
      return update(transaction, event, more);
    });
  },
});

/**
 * The games that were entered for an event's day, such as heats drawn ahead, go with it to another.
 * Gives those of them that are watched.
 */
async function moveGames(
  context: Context,
  transaction: Transaction,
  { id: eventId, day }: EventRow,
  playedOn: string,
  { timeZone }: LeagueRow,
): Promise<string[]> {
  const from = dayOf(day);
  if (from === playedOn) return [];
  // A heat that was drawn on the day itself has a time and no day. It moves unless it has begun.
  const thatDay = { gte: instantAt(from, 0, timeZone), lt: instantAt(from, 24, timeZone) };
  const games = await transaction.game.findMany({
    where: {
      eventId,
      status: { not: "ABANDONED" },
      OR: [{ playedOn: day }, { version: 0, playedAt: thatDay }],
    },
    select: { id: true, playedAt: true },
  });
  const watched: string[] = [];
  for (const { id: gameId, playedAt: before } of games) {
    const playedAt = playedAtIn(timeZone, { playedAt: before.toISOString(), playedOn });
    const move = { kind: "CORRECT_DATE", playedAt, playedOn } as const;
    const submission = { context, gameId, requests: [{ move }] };
    const { decision, isWatched } = await recordUnderLock(transaction, submission);
    if (decision.refusal) {
      const { code, message, details } = decision.refusal;
      refuse(code, `Game ${gameId} cannot move with its event. ${message}`, details);
    }
    if (isWatched) watched.push(gameId);
  }
  return watched;
}

export const updateEvent = write("updateEvent", {
  description: "Changes what is given of an event, and keeps the rest. Needs an organizer's key.",
  namesPlayers: true,
  input: z.strictObject({ id: EventId, ...z.object(fields).partial().shape }),
  output,
  run: (context, { id, ...changes }, commit) =>
    changeEvent(
      context,
      "ORGANIZER",
      id,
      commit,
      async (transaction, event, league, announceGames) => {
        await reviseLeague(transaction, league.id);
        if (changes.day) {
          announceGames(await moveGames(context, transaction, event, changes.day, league));
        }
        return update(transaction, event, changes);
      },
    ),
});

function inNoEvent(): Prisma.GameUncheckedUpdateManyInput {
  return { eventId: null, stage: null, advancedPlaces: null, advanced: Prisma.DbNull };
}

export const deleteEvent = write("deleteEvent", {
  description: "Deletes an event and its prizes, and none of its games. Needs an organizer's key.",
  namesPlayers: true,
  input: z.strictObject({ id: EventId }),
  output,
  run: (context, { id }, commit) =>
    changeEvent(context, "ORGANIZER", id, commit, async (transaction, { leagueId }) => {
      await reviseLeague(transaction, leagueId);
      await transaction.game.updateMany({ where: { eventId: id }, data: inNoEvent() });
      const { host, ...event } = await transaction.event.delete({
        where: { id },
        include: { host: true },
      });
      return { event: presentEvent(event, host) };
    }),
});

export const placeGame = write("placeGame", {
  description:
    "Puts a game in an event's stage or, without an `eventId`, takes it out. Needs an organizer's key.",
  input: z.strictObject({ gameId: GameId, ...placementFields }),
  output: z.strictObject({
    eventId: Id.nullable().describe("The game's event now."),
    stage: Int.nullable().describe("Its stage there."),
  }),
  async run(context, { gameId, ...wanted }, commit) {
    const { leagueId } = await authorize(
      context,
      "ORGANIZER",
      ["game", gameId],
      loadGame(context, gameId),
    );
    return commit.inLeague(leagueId, async (transaction, league) => {
      const game = { where: { id: gameId }, select: { eventId: true, stage: true } } as const;
      const before = (await transaction.game.findUnique(game)) ?? refuseUnknown(["game", gameId]);
      const isSameEvent = before.eventId === wanted.eventId;
      const after = await requirePlacement(
        transaction,
        league,
        await callerOf(context),
        wanted,
        isSameEvent ? 0 : 1,
      );
      if (isSameEvent && before.stage === after.stage) return before;
      await reviseLeague(transaction, leagueId);
      return transaction.game.update({ ...game, data: { ...inNoEvent(), ...after } });
    });
  },
});
