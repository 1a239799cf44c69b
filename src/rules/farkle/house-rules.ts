import { FLAG, requireSettings } from "../checks.ts";
import { everyRoll } from "../hands.ts";
import { sumOf } from "../lists.ts";
import { refuseInput, requireWholeNumber } from "../refusal.ts";
import { HIGHEST_COMBINATION, HIGHEST_SCORE, LONGEST_STREAK } from "./limits.ts";
import {
  diceAfter,
  farkleOutcomes,
  keepOptions,
  scoreTable,
  shapeNames,
  shapes,
} from "./scoring.ts";
import {
  type FarkleRules,
  type FarkleScoring,
  finalRoundRules,
  hotDiceRules,
  keepRules,
  tieRules,
} from "./types.ts";

export type Entry = FarkleScoring["ofAKind" | "runs"][number];

export function nameOf(entry: Entry): string {
  return "face" in entry
    ? `${entry.count} of a kind in ${entry.face}s`
    : `the run from ${entry.from} to ${entry.to}`;
}

export function sizeOf(entry: Entry): number {
  return "face" in entry ? entry.count : entry.to - entry.from + 1;
}

export function shapeSize(name: keyof typeof shapes): number {
  return sumOf(shapes[name]);
}

export function requirePlayable(rules: FarkleRules): void {
  const { dice, scoring, targetScore, streakLength, streakPenalty } = rules;
  requireSettings(rules, {
    dice: { from: 5, to: 6 },
    targetScore: { from: 1, to: HIGHEST_SCORE },
    openingScore: { from: 0, to: targetScore },
    minimumBank: { from: 0, to: targetScore },
    keep: keepRules,
    hotDice: hotDiceRules,
    streakLength: { from: 0, to: LONGEST_STREAK },
    streakPenalty: { from: 0, to: HIGHEST_COMBINATION },
    piggyback: FLAG,
    finalRound: finalRoundRules,
    tie: tieRules,
  });
  if (streakLength > 0 !== streakPenalty > 0) {
    refuseInput(
      `A streak needs both streakLength and streakPenalty, not ${streakLength} and ${streakPenalty}.`,
    );
  }

  for (const entry of [...scoring.ofAKind, ...scoring.runs]) requireEntry(entry, dice);
  for (const name of shapeNames) requireCombination(name, scoring[name], shapeSize(name), dice);
  requireCombination("nothing", scoring.nothing, dice, dice);
  if (!canFarkle(rules)) {
    refuseInput("No roll can farkle under these rules. Remove a combination.");
  }
  if (scoreTable(rules).combinations.length === 0) {
    refuseInput("No roll can score under these rules. Add a combination.");
  }
}

export function requireEntry(entry: Entry, dice: number): void {
  if ("face" in entry) {
    requireWholeNumber("A face", entry.face, 1, 6);
    requireWholeNumber("The count of a kind", entry.count, 1, 6);
  } else {
    requireWholeNumber("The start of a run", entry.from, 1, 4);
    requireWholeNumber(`The end of a run from ${entry.from}`, entry.to, entry.from + 2, 6);
  }
  requireCombination(nameOf(entry), entry.points, sizeOf(entry), dice);
}

function requireCombination(name: string, points: number, size: number, dice: number): void {
  requireWholeNumber(`The score for ${name}`, points, 0, HIGHEST_COMBINATION);
  if (points > 0 && size > dice) {
    refuseInput(`It takes ${size} dice to roll ${name}, not ${dice}. Remove it.`);
  }
}

/** Looks only at the numbers of dice that a turn can come down to. */
function canFarkle(rules: FarkleRules): boolean {
  const table = scoreTable(rules);
  const counts = new Set([rules.dice]);
  for (const count of counts) {
    if (farkleOutcomes(table, count) > 0) return true;
    for (const roll of everyRoll(count).keys()) {
      for (const keep of keepOptions(table, roll)) {
        const left = diceAfter(count, keep, rules.dice);
        if (farkleOutcomes(table, left) > 0) return true;
        counts.add(left);
      }
    }
  }
  return false;
}
