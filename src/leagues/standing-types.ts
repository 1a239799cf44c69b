import * as z from "zod";
import {
  choice,
  Flag,
  Float,
  GameKind,
  Int,
  kindOf,
  named,
  object,
  Player,
  type View,
} from "../core/types.ts";
import type { Total } from "../database/generated/client.ts";
import { OUTCOMES } from "../rules/dice.ts";
import { SeasonFilter } from "./seasons.ts";

export const ranking = {
  kind: GameKind,
  seasonId: SeasonFilter,
  rankBy: choice("RankBy", "What standings are ranked by, highest first.", {
    GAMES_WON: "Games won. This is the default.",
    ROUNDS_WON: "Bunco rounds won.",
    BUNCOS: "Buncos rolled.",
    POINTS: "Points scored.",
    WIN_RATE: "Games won, out of games played.",
  }).default("GAMES_WON"),
  minimumGames: Int.min(0)
    .default(0)
    .describe("Players with fewer games are listed last, without a rank."),
  includeGuests: Flag.default(true).describe(
    "False leaves guests out, and ranks the rest among themselves.",
  ),
};
export type Ranking = z.output<z.ZodObject<typeof ranking>>;

const Luck = object("Luck", "Buncos or farkles, against what fair dice should have given.", {
  rolls: Int.describe("Rolls that were entered as dice. Totals and cards do not count here."),
  actual: Int.describe("The Buncos, or the farkles, among those rolls."),
  expected: Float.describe("How many fair dice give, on average, in the same rolls."),
});

const shared = {
  rank: Int.nullable().describe(
    "Level players share a rank (1, 1, 3). Null below `minimumGames`, or if the ranking figure is unknown.",
  ),
  player: Player.describe("Whose figures these are."),
  gamesPlayed: Int.describe("Finished games."),
  gamesWon: Int.describe("Games finished in first place, shared or not."),
  winRate: Float.describe("Games won, out of games played: 0 to 1."),
  points: Float.nullable().describe("All her points; a whole number that can outgrow `Int`."),
  luck: Luck.nullable().describe("Null until she has a roll that was entered as dice."),
};

const figure = (description: string): z.ZodNullable<typeof Int> =>
  Int.nullable().describe(description);
const UNKNOWN = "A figure counts the games that recorded it, and is null if none did.";

export const Standing = named(
  "Standing",
  "One player's line in the standings.",
  z.discriminatedUnion("kind", [
    object("BuncoStanding", `A player's Bunco figures. ${UNKNOWN}`, {
      kind: kindOf(GameKind, "BUNCO"),
      ...shared,
      roundsWon: figure("Rounds marked W, without the fuzzy die's."),
      roundsLost: figure("Rounds marked L."),
      buncos: figure("Buncos rolled."),
      minis: figure("Triples off target that scored."),
      fuzzyDice: figure("Games that she ended holding the fuzzy die."),
    }),
    object("FarkleStanding", `A player's Farkle figures. ${UNKNOWN}`, {
      kind: kindOf(GameKind, "FARKLE"),
      ...shared,
      turns: figure("Turns taken."),
      averageTurn: Float.nullable().describe("Points banked per turn, farkles included."),
      bestTurn: figure("The most banked in one turn."),
      farkles: figure("Turns that ended in a farkle."),
      farkleRate: Float.nullable().describe("Farkles, out of turns: 0 to 1."),
      arithmeticAccuracy: Float.nullable().describe(
        "Of the scores she worked out herself, those that were right: 0 to 1.",
      ),
    }),
  ]),
);
export type Standing = View<typeof Standing>;

export interface RankedTotal extends Total {
  rank: number | null;
  /** Its place in the list, which no two share. */
  position: number;
  player: Player;
}

export function presentStanding(total: RankedTotal): Standing {
  const { kind, rank, player, gamesPlayed, gamesWon, points, rolls, turns, farkles } = total;
  const luck = rolls
    ? { rolls, actual: total.hits ?? 0, expected: (total.hitsDue ?? 0) / OUTCOMES }
    : null;
  const shared = {
    rank,
    player,
    gamesPlayed,
    gamesWon,
    winRate: gamesWon / gamesPlayed,
    points,
    luck,
  };
  if (kind === "BUNCO") {
    const { roundsWon, roundsLost, buncos, minis, fuzzyDice } = total;
    return { kind, ...shared, roundsWon, roundsLost, buncos, minis, fuzzyDice };
  }
  return {
    kind,
    ...shared,
    turns,
    averageTurn: ratio(total.turnPoints, turns),
    bestTurn: total.bestTurn,
    farkles,
    farkleRate: ratio(farkles, turns),
    arithmeticAccuracy: ratio(total.rightClaims, total.claims),
  };
}

function ratio(part: number | null, whole: number | null): number | null {
  return part !== null && whole ? part / whole : null;
}
