import { refuse, requireWholeNumber } from "../refusal.ts";
import { everyRoll } from "./hands.ts";
import { farkleLimits } from "./limits.ts";
import { presets } from "./presets.ts";
import {
  diceAfter,
  farkleOutcomes,
  keepOptions,
  scoreTable,
  shapeNames,
  shapes,
} from "./scoring.ts";
import {
  type FarkleRuleChanges,
  type FarkleRules,
  type FarkleScoring,
  farklePresets,
  finalRoundRules,
  hotDiceRules,
  keepRules,
  tieRules,
} from "./types.ts";

type Entry = FarkleScoring["ofAKind" | "runs"][number];

/** Applies changes to the preset they name, or else to `base`, and refuses rules that cannot be played. */
export function resolveFarkleRules(
  changes: FarkleRuleChanges = {},
  base: FarkleRules = presets.FIVE_DICE,
): FarkleRules {
  requireOneOf("preset", changes.preset ?? base.preset, farklePresets);
  const original = changes.preset ? presets[changes.preset] : base;
  const rules = changed(original, changes);
  requireWholeNumber("dice", rules.dice, 5, 6);
  rules.scoring = changedScoring(original.scoring, changes.scoring ?? {}, rules);
  if ((changes.streakLength ?? changes.streakPenalty) === 0) {
    rules.streakLength = 0;
    rules.streakPenalty = 0;
  }
  requirePlayable(rules);
  return rules;
}

function changed<Settings extends object>(
  original: Settings,
  changes: Partial<Record<keyof Settings, unknown>>,
): Settings {
  return Object.fromEntries(
    Object.entries(original).map(([name, value]) => [
      name,
      changes[name as keyof Settings] ?? value,
    ]),
  ) as Settings;
}

/** An inherited combination that needs more dice than the game has is dropped; one asked for is refused. */
function changedScoring(
  original: FarkleScoring,
  changes: Partial<FarkleScoring>,
  { preset, dice }: FarkleRules,
): FarkleScoring {
  function merged<List extends "ofAKind" | "runs">(list: List): FarkleScoring[List][number][] {
    const entries = new Map<string, Entry>();
    for (const entry of changes[list] ?? []) {
      requireEntry(entry, dice);
      if (entries.has(nameOf(entry))) refuse("BAD_USER_INPUT", `Score ${nameOf(entry)} only once.`);
      entries.set(nameOf(entry), entry);
    }
    // An entry removed from the preset stays as 0 points, or resolving again would bring it back.
    const removed = presets[preset].scoring[list].map((entry) => ({ ...entry, points: 0 }));
    for (const entry of [...original[list], ...removed]) {
      if (!entries.has(nameOf(entry))) entries.set(nameOf(entry), entry);
    }
    const inPreset = removed.map(nameOf);
    return [...entries]
      .filter(([name, entry]) => sizeOf(entry) <= dice && (entry.points || inPreset.includes(name)))
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, entry]) => ({ ...entry }));
  }

  const scoring = {
    ...changed(original, changes),
    ofAKind: merged("ofAKind"),
    runs: merged("runs"),
  };
  for (const name of shapeNames) if (shapeSize(name) > dice) scoring[name] = changes[name] ?? 0;
  return scoring;
}

function nameOf(entry: Entry): string {
  return "face" in entry
    ? `${entry.count} of a kind in ${entry.face}s`
    : `the run from ${entry.from} to ${entry.to}`;
}

function sizeOf(entry: Entry): number {
  return "face" in entry ? entry.count : entry.to - entry.from + 1;
}

function shapeSize(name: keyof typeof shapes): number {
  return shapes[name].reduce((sum: number, count) => sum + count, 0);
}

export function requirePlayable(rules: FarkleRules): void {
  const { dice, scoring, targetScore, streakLength, streakPenalty } = rules;
  requireWholeNumber("dice", dice, 5, 6);
  requireWholeNumber("targetScore", targetScore, 1, farkleLimits.score);
  for (const name of ["openingScore", "minimumBank"] as const) {
    requireWholeNumber(`With that targetScore, ${name}`, rules[name], 0, targetScore);
  }
  requireWholeNumber("streakLength", streakLength, 0, farkleLimits.streakLength);
  requireWholeNumber("streakPenalty", streakPenalty, 0, farkleLimits.combinationPoints);
  if (streakLength > 0 !== streakPenalty > 0) {
    refuse(
      "BAD_USER_INPUT",
      `A farkle streak needs both a streakLength and a streakPenalty, not ${streakLength} and ${streakPenalty}.`,
    );
  }
  requireOneOf("keep", rules.keep, keepRules);
  requireOneOf("hotDice", rules.hotDice, hotDiceRules);
  requireOneOf("piggyback", rules.piggyback, [true, false]);
  requireOneOf("finalRound", rules.finalRound, finalRoundRules);
  requireOneOf("tie", rules.tie, tieRules);
  for (const entry of [...scoring.ofAKind, ...scoring.runs]) requireEntry(entry, dice);
  for (const name of shapeNames) requireCombination(name, scoring[name], shapeSize(name), dice);
  requireCombination("nothing", scoring.nothing, dice, dice);
  if (!canFarkle(rules)) {
    refuse("BAD_USER_INPUT", "No roll can ever farkle under these rules. Remove a combination.");
  }
  if (scoreTable(rules).combinations.length === 0) {
    refuse("BAD_USER_INPUT", "No roll can score under these rules. Add a combination.");
  }
}

function requireOneOf<Value>(what: string, value: Value, values: readonly Value[]): void {
  if (!values.includes(value)) {
    refuse("BAD_USER_INPUT", `${what} must be one of ${values.join(", ")}, not ${value}.`);
  }
}

function requireEntry(entry: Entry, dice: number): void {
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
  requireWholeNumber(`The score for ${name}`, points, 0, farkleLimits.combinationPoints);
  if (points > 0 && size > dice) {
    refuse(
      "BAD_USER_INPUT",
      `It takes ${size} dice to roll ${name}, and the game has ${dice}. Remove it or add a die.`,
    );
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
