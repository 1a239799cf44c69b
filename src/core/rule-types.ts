import * as z from "zod";
import { limits } from "../limits.ts";
import { choice, Flag, Int, object } from "./types.ts";

const BuncoPreset = choice("BuncoPreset", "A ready-made set of Bunco rules.", {
  SINGLE_TABLE: "Six rounds at one table without partners, for 2 to 12 players.",
  CLUB: "4 to 100 players at tables of four, with partners, minis and a bell, for four sets.",
});

const buncoSettings = z.strictObject({
  preset: BuncoPreset.describe("The preset that the other settings start from."),
  partners: Flag.describe(
    "Tables of four with partners opposite; otherwise one table, each for herself.",
  ),
  sets: Int.describe("How many times the targets are played through: 1 to 6."),
  targets: choice("BuncoTargets", "The targets of a set, in order.", {
    ONE_TO_SIX: "Ones up to sixes.",
    TWO_TO_SIX: "Twos up to sixes.",
    UP_THEN_DOWN: "Ones up to sixes, then down again in the next set.",
  }),
  buncoPoints: Int.describe("What three dice on target score."),
  roundPoints: Int.describe("The points that end a round at the head table."),
  miniPoints: Int.describe("What a triple off target scores."),
  wipeOut: Flag.describe(
    "Whether 1-1-1, except in ones, zeroes the side's points and ends the turn.",
  ),
  fuzzyDiePassesOn: choice("FuzzyDieTrigger", "What passes the fuzzy die to the roller.", {
    CHOSEN_FACES: "Rolling the game's `fuzzyDieRoll`.",
    BUNCO: "Any Bunco.",
    WIPE_OUT: "A wipe-out.",
  }),
  fuzzyDieEarnsWin: Flag.describe("Whether holding the fuzzy die at the end is worth a W."),
  firstRoller: choice("BuncoFirstRoller", "Who starts each round at a single table.", {
    SCOREKEEPER: "The scorekeeper.",
    NEXT_PLAYER: "The next player to the left.",
    LAST_WINNER: "The winner of the round before.",
  }),
  rotation: choice("BuncoRotation", "Who changes table after a round.", {
    LADDER: "Winners move up a table and losers move down one, where there is a table to move to.",
    HEAD_LOSERS_DROP: "The head table's losers drop to the last table, and other winners go up.",
    LOSERS_DOWN: "Only losers move: down, and from the last table to the head.",
    WINNERS_UP: "Only winners move: up, and from the head table to the last.",
    NONE: "Nobody changes table.",
  }),
  tieBreak: choice("BuncoTieBreak", "What separates players who are level on Ws.", {
    BUNCOS: "Most Buncos.",
    BUNCOS_THEN_POINTS: "Most Buncos, then most points.",
  }),
});

const FarklePreset = choice("FarklePreset", "A ready-made set of Farkle rules.", {
  FIVE_DICE: "Five dice, an opening of 500, and a game to 10,000.",
  GREED: "Five dice, every scoring die kept, an opening of 300, and a game to 3,000.",
  BOX: "Six dice, scored as in the PlayMonster boxed game.",
  ZILCH: "Six dice, banks of 300 or more, and a penalty for three farkles running.",
});

const points = Int.describe("What it scores.");
const ofAKind = {
  face: Int.describe("The face."),
  count: Int.describe("How many dice show it."),
  points,
};
const run = {
  from: Int.describe("The lowest face."),
  to: Int.describe("The highest face."),
  points,
};

function scoring<OfAKind extends z.ZodType, Run extends z.ZodType>(ofAKind: OfAKind, run: Run) {
  return {
    ofAKind: z
      .array(ofAKind)
      .max(limits.ruleEntries)
      .describe("Single dice, and sets of one face."),
    runs: z.array(run).max(limits.ruleEntries).describe("Straights."),
    threePairs: Int.describe("Three pairs of different faces; 0 if they do not score."),
    fourAndPair: Int.describe("Four of a kind and a pair; 0 if they do not score."),
    twoTriplets: Int.describe("Two triples; 0 if they score only as triples."),
    fullHouse: Int.describe("A triple and a pair; 0 if they do not score."),
    nothing: Int.describe("For throwing every die and scoring with none; 0 makes that a farkle."),
  };
}

const farkleSettings = z.strictObject({
  preset: FarklePreset.describe("The preset that the other settings start from."),
  dice: Int.describe("How many dice: 5 or 6."),
  targetScore: Int.describe("The total that starts the final round."),
  openingScore: Int.describe("The least that a player's first bank may be."),
  minimumBank: Int.describe("The least that any bank may be."),
  keep: choice("FarkleKeepRule", "Which dice may be kept from a roll.", {
    ANY: "Any that split wholly into combinations.",
    BEST: "Only the best-scoring keep.",
  }),
  hotDice: choice("FarkleHotDiceRule", "What follows once every die is kept.", {
    MAY_BANK: "The player may bank or roll them all again.",
    MUST_ROLL: "The player must roll them all again.",
  }),
  streakLength: Int.describe("This many farkles running cost `streakPenalty`; 0 is off."),
  streakPenalty: Int.describe("What a streak of farkles takes from the total."),
  piggyback: Flag.describe(
    "Whether the next player may take over a banker's points and remaining dice.",
  ),
  finalRound: choice("FarkleFinalRound", "What follows once a total reaches the target.", {
    NONE: "The game ends at once.",
    ONE_TURN_EACH: "Every other player gets one more turn.",
    AFTER_EACH_NEW_LEADER:
      "Every other player gets one more turn, and again after each new leader.",
  }),
  tie: choice("FarkleTieRule", "Who wins when the highest totals are equal.", {
    FIRST_TO_REACH: "Whoever reached it first.",
    SHARED: "All of them.",
  }),
});

const CHANGES =
  "A preset and the settings that differ from it. Without a preset they change the league's house rules, or the default rules.";

export const BuncoRules = object(
  "BuncoRules",
  "Every setting of a Bunco game.",
  buncoSettings.shape,
);
export const BuncoRulesInput = object("BuncoRulesInput", CHANGES, buncoSettings.partial().shape);

export const FarkleRules = object("FarkleRules", "Every setting of a Farkle game.", {
  ...farkleSettings.shape,
  scoring: object(
    "FarkleScoring",
    "What each combination is worth.",
    scoring(object("OfAKind", "Dice of one face.", ofAKind), object("Run", "A straight.", run)),
  ),
});

export const FarkleRulesInput = object("FarkleRulesInput", CHANGES, {
  ...farkleSettings.partial().shape,
  scoring: object(
    "FarkleScoringInput",
    "Each entry replaces the one for that combination; 0 points removes it.",
    z
      .object(
        scoring(
          object("OfAKindInput", "Dice of one face.", ofAKind),
          object("RunInput", "A straight.", run),
        ),
      )
      .partial().shape,
  ).optional(),
});
