import * as z from "zod";
import { groupBy } from "../core/plain.ts";
import { Float, GameId, Int, NoInput, object, Player, type View } from "../core/types.ts";
import { relation } from "../core/use-case.ts";
import { Game, presentGame } from "../games/game.ts";
import { playerAt } from "../kinds/common/stored-game.ts";
import { costs } from "../limits.ts";
import { qualifiers } from "../rules/events.ts";
import type { Event } from "./event.ts";
import { eventContest, type GameInEvent, loadEventGames, playersIn } from "./games.ts";

const Change = object(
  "AdvancementChange",
  "Whom a correction in a game would have sent on, had it come in time.",
  {
    gameId: GameId,
    wouldAdvance: z
      .array(Player)
      .describe("Those who are now in its top places, and did not go on."),
    wouldNotAdvance: z
      .array(Player)
      .describe("Those who went on from its top places, and are no longer in them."),
  },
);

const Stage = object("EventStage", "One stage of an event, such as its heats or its final.", {
  number: Int.describe("From 1."),
  games: z.array(Game).describe("In the order they were started, without any that was abandoned."),
  advancedPlaces: Int.nullable().describe(
    "How many places of each game went on; null until `advanceEvent`.",
  ),
  changes: z
    .array(Change)
    .describe("What corrections since then would have changed. Later stages stay as they are."),
});

/** `wentOn` may differ from those who held the top places, as after a roll-off. */
function changeIn(
  { game, book, advancedPlaces, advanced }: GameInEvent,
  wentOn: ReadonlySet<string>,
): View<typeof Change>[] {
  if (advancedPlaces === null || advanced === null || book.status !== "FINISHED") return [];
  const now = qualifiers(book.results(), advancedPlaces);
  if (now.length === advanced.length && now.every((one) => advanced.includes(one))) return [];
  const players = (numbers: number[]): Player[] => numbers.map((one) => playerAt(game, one));
  const wouldAdvance = players(now).filter(({ id }) => !wentOn.has(id));
  const wouldNotAdvance = players(advanced.filter((one) => !now.includes(one))).filter(({ id }) =>
    wentOn.has(id),
  );
  return wouldAdvance.length + wouldNotAdvance.length > 0
    ? [{ gameId: game.id, wouldAdvance, wouldNotAdvance }]
    : [];
}

export const eventStages = relation({
  description: "The stages that have games, in order.",
  input: NoInput,
  output: z.array(Stage),
  cost: costs.rounds,
  async run(context, { id }: Event) {
    const stages = groupBy(await loadEventGames(context, id), ({ stage }) => stage);
    return [...stages].map(([number, games]) => {
      // If the next stage's games were all abandoned, nobody has gone on after all.
      const next = stages.get(number + 1) ?? [];
      const advancing = next.length > 0 ? games : [];
      const wentOn = new Set(next.flatMap(playersIn).map(({ id }) => id));
      return {
        number,
        games: games.map(({ game }) => presentGame(game)),
        advancedPlaces:
          advancing.find(({ advancedPlaces }) => advancedPlaces)?.advancedPlaces ?? null,
        changes: advancing.flatMap((game) => changeIn(game, wentOn)),
      };
    });
  },
});

export const eventRanking = relation({
  description:
    "Its players by the stage that they reached, and then by their place in it. It is provisional while games go on.",
  input: NoInput,
  output: z.array(
    object("EventRank", "One player's line in an event's ranking.", {
      rank: Int.describe("Level players share a rank (1, 1, 3)."),
      player: Player.describe("The player."),
      stage: Int.describe("The last stage that she played in."),
      place: Float.nullable().describe(
        "Her place there; the average, if she played several of its games. Null until one is finished.",
      ),
      points: Float.nullable().describe("Her points in all its finished games."),
    }),
  ),
  cost: costs.rounds,
  async run(context, { id }: Event) {
    const contest = eventContest(await loadEventGames(context, id));
    return contest.ranking.map(({ rank, player, stage, place, points = null }) => ({
      rank,
      player: playerAt(contest, player),
      stage,
      place,
      points,
    }));
  },
});
