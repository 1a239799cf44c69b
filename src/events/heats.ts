import { randomInt } from "node:crypto";
import * as z from "zod";
import { callerOf } from "../core/access.ts";
import type { Context } from "../core/context.ts";
import { quote } from "../core/input.ts";
import { groupBy } from "../core/plain.ts";
import { Flag, Id, Int, object, type View } from "../core/types.ts";
import { write } from "../core/write.ts";
import { sqlIn, type Transaction } from "../database/database.ts";
import type { Event as EventRow, League as LeagueRow } from "../database/generated/client.ts";
import { createGame } from "../games/open-game.ts";
import { requirePlacement, StageNumber } from "../games/placement.ts";
import { prepareGame } from "../games/prepare.ts";
import { readGames } from "../games/stored-game.ts";
import { playerAt } from "../kinds/common/stored-game.ts";
import { allKinds, GameKind, kinds } from "../kinds/index.ts";
import { dayOf } from "../leagues/calendar.ts";
import { reviseLeague } from "../leagues/revision.ts";
import { costs, limits } from "../limits.ts";
import { dealHeats, qualifiers } from "../rules/events.ts";
import type { Kind, Rules } from "../rules/kinds.ts";
import { Refusal, refuse } from "../rules/refusal.ts";
import { EventId } from "./event.ts";
import { playersIn, readEventGames } from "./games.ts";
import { changeEvent } from "./manage.ts";

const Entrants = z.array(Id).min(2).max(limits.entrantsInDraw);
const HeatSize = Int.describe("The most players in a heat. Heats differ in size by one at most.");

const ruleFields = Object.fromEntries(
  allKinds.map(({ name, rules }) => [
    rules.name,
    rules.changes.optional().describe(`For heats of ${name}: changes to its rules.`),
  ]),
);

const output = object("HeatsPayload", "The games that were started.", {
  stage: Int.describe("Their stage."),
  gameIds: z.array(Id).describe("One for each heat."),
});

interface Heats {
  kind: Kind;
  stage: number;
  entrants: readonly string[];
  heatSize: number;
  rules: unknown;
  baseRules?: Rules;
}

async function startHeats(
  context: Context,
  transaction: Transaction,
  { id: eventId, day }: EventRow,
  league: LeagueRow,
  { kind, stage, entrants, heatSize, ...rules }: Heats,
): Promise<View<typeof output>> {
  const twice = entrants.find((id, index) => entrants.indexOf(id) < index);
  if (twice)
    refuse("BAD_USER_INPUT", "A player is listed twice. List each player once.", {
      playerId: twice,
    });
  const heats = dealHeats(entrants, heatSize);
  await requirePlacement(
    transaction,
    league,
    await callerOf(context),
    { eventId, stage },
    heats.length,
  );
  // Heats that are drawn ahead, or entered afterwards, belong to the event's day.
  const playedOn = dayOf(day) === dayOf(new Date(), league.timeZone) ? undefined : dayOf(day);
  const gameIds: string[] = [];
  for (const playerIds of heats) {
    const request = { kind, leagueId: league.id, playerIds, playedOn, ...rules };
    // The entrants pay for the event, and not for each heat.
    const { id } = await createGame(transaction, league, request, {
      eventId,
      stage,
      hasOwnPrizes: true,
    }).catch((error) => refuseHeatOf(playerIds.length, error));
    gameIds.push(id);
  }
  return { stage, gameIds };
}

/** The rules count one game's players, which is not a number that the caller gave. */
function refuseHeatOf(size: number, error: unknown): never {
  if (!(error instanceof Refusal) || error.details.field !== "playerIds") throw error;
  const { minimum, limit } = error.details;
  refuse(
    error.code,
    `A heat would have ${size} players, and its rules take ${minimum} to ${limit}. Change \`heatSize\`, the players or the rules.`,
    error.details,
  );
}

async function prepared(context: Context, heats: View<typeof output>): Promise<typeof heats> {
  const games = await readGames(context.database.sql, heats.gameIds);
  await Promise.all(games.map((game) => prepareGame(context, game)));
  return heats;
}

/** The changes to the rules of this kind of game. Those to another kind must not be silently ignored. */
function rulesFor(kind: Kind, given: Record<string, unknown>): unknown {
  const { name, rules } = kinds[kind];
  const field = Object.keys(given).find((each) => each !== rules.name);
  if (field)
    refuse("BAD_USER_INPUT", `These are heats of ${name}. Leave \`${field}\` out.`, { field });
  return given[rules.name];
}

function shuffled<Entry>(entries: readonly Entry[]): Entry[] {
  const left = [...entries];
  return entries.flatMap(() => left.splice(randomInt(left.length), 1));
}

export const drawHeats = write("drawHeats", {
  description:
    "Draws entrants into heats of even size, and starts them all. Needs a scorekeeper's key.",
  cost: costs.heavyMutation,
  input: z.strictObject({
    id: EventId,
    kind: GameKind,
    playerIds: Entrants.describe("The entrants. None of them may have a game in this stage yet."),
    heatSize: HeatSize,
    stage: StageNumber.default(1).describe("The stage that the heats belong to."),
    isSeeded: Flag.default(false).describe(
      "Spreads the entrants over the heats in the order given, best first, and not at random.",
    ),
    ...ruleFields,
  }),
  output,
  run: (context, { id, kind, playerIds, heatSize, stage, isSeeded, ...rules }, commit) =>
    changeEvent(context, "SCOREKEEPER", id, commit, async (transaction, event, league) => {
      const games = await readEventGames(sqlIn(transaction), [id]);
      const drawn = games
        .flatMap((each) => (each.stage === stage ? playersIn(each) : []))
        .find((player) => playerIds.includes(player.id));
      if (drawn) {
        refuse(
          "CONFLICT",
          `${quote(drawn.name)} already has a game in stage ${stage}. To draw again, abandon that stage's games.`,
          { playerId: drawn.id },
        );
      }
      const entrants = isSeeded ? playerIds : shuffled(playerIds);
      return startHeats(context, transaction, event, league, {
        kind,
        stage,
        entrants,
        heatSize,
        rules: rulesFor(kind, rules),
      });
    }).then((heats) => prepared(context, heats)),
});

export const advanceEvent = write("advanceEvent", {
  description:
    "Sends the top players of each game in a stage on to the next stage, and starts its games. Needs a scorekeeper's key.",
  cost: costs.heavyMutation,
  input: z.strictObject({
    id: EventId,
    stage: StageNumber.max(limits.stagesInEvent - 1).describe(
      "The stage that is over. Its games must all be finished.",
    ),
    places: Int.min(1).describe(
      "How many places of each game go on. All who share the last of them do.",
    ),
    heatSize: HeatSize.optional().describe(
      "The most players in a game of the next stage; one game for all if left out.",
    ),
    playerIds: Entrants.optional().describe(
      "Who goes on instead, best first, as when a tie was rolled off or someone has gone home.",
    ),
    ...ruleFields,
  }),
  output,
  run: (context, { id, stage, places, heatSize, playerIds, ...changes }, commit) =>
    changeEvent(context, "SCOREKEEPER", id, commit, async (transaction, event, league) => {
      const stages = groupBy(await readEventGames(sqlIn(transaction), [id]), (game) => game.stage);
      const games =
        stages.get(stage) ??
        refuse("CONFLICT", `Stage ${stage} has no games. Draw its heats first.`);
      if (stages.has(stage + 1)) {
        refuse(
          "CONFLICT",
          `Stage ${stage + 1} has begun. To send other players on, abandon its games first.`,
        );
      }
      if (games.some(({ book }) => book.status !== "FINISHED")) {
        refuse(
          "CONFLICT",
          `A game of stage ${stage} is still being played. Finish it, or abandon it.`,
        );
      }

      const top: { id: string; rank: number }[] = [];
      for (const { game, book } of games) {
        const results = book.results();
        const advanced = qualifiers(results, places);
        await transaction.game.updateMany({
          where: { id: game.id },
          data: { advancedPlaces: places, advanced },
        });
        for (const { player, rank } of results) {
          if (advanced.includes(player)) top.push({ id: playerAt(game, player).id, rank });
        }
      }
      await reviseLeague(transaction, league.id);
      const entrants = playerIds ?? [
        ...new Set(top.sort((a, b) => a.rank - b.rank).map(({ id }) => id)),
      ];
      if (entrants.length < 2) {
        refuse(
          "BAD_USER_INPUT",
          "Only one player would go on, so she has won. Send more places on, or stop here.",
          { field: "places" },
        );
      }
      // The next stage is played by this one's rules, unless changes are given.
      const { kind, rules: baseRules } = games[0].game.setup;
      return startHeats(context, transaction, event, league, {
        kind,
        stage: stage + 1,
        entrants,
        heatSize: heatSize ?? Math.min(entrants.length, limits.playersInGame),
        rules: rulesFor(kind, changes),
        baseRules,
      });
    }).then((heats) => prepared(context, heats)),
});
