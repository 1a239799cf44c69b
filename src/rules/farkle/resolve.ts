import { requireOneOf } from "../checks.ts";
import { refuseInput, requireWholeNumber } from "../refusal.ts";
import {
  type Entry,
  nameOf,
  requireEntry,
  requirePlayable,
  shapeSize,
  sizeOf,
} from "./house-rules.ts";
import { presets } from "./presets.ts";
import { shapeNames } from "./scoring.ts";
import {
  type FarkleRuleChanges,
  type FarkleRules,
  type FarkleScoring,
  farklePresets,
} from "./types.ts";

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
      if (entries.has(nameOf(entry))) refuseInput(`Score ${nameOf(entry)} only once.`);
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
