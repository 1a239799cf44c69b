import { requireOneOf } from "../checks.ts";
import { requireRules } from "./settings.ts";
import type { BuncoRules } from "./types.ts";

const SINGLE_TABLE: BuncoRules = {
  preset: "SINGLE_TABLE",
  partners: false,
  sets: 1,
  targets: "ONE_TO_SIX",
  buncoPoints: 21,
  roundPoints: 21,
  miniPoints: 0,
  wipeOut: false,
  fuzzyDiePassesOn: "CHOSEN_FACES",
  fuzzyDieEarnsWin: true,
  firstRoller: "SCOREKEEPER",
  rotation: "NONE",
  tieBreak: "BUNCOS",
};

const CLUB: BuncoRules = {
  ...SINGLE_TABLE,
  preset: "CLUB",
  partners: true,
  sets: 4,
  miniPoints: 5,
  fuzzyDiePassesOn: "BUNCO",
  fuzzyDieEarnsWin: false,
  rotation: "LADDER",
};

const PRESETS = { SINGLE_TABLE, CLUB };

/** Applies `changes` to their own preset if they name one, or else to `base`. */
export function resolveBuncoRules(
  changes: Partial<BuncoRules> = {},
  base: BuncoRules = SINGLE_TABLE,
): BuncoRules {
  const rules = { ...((changes.preset && PRESETS[changes.preset]) ?? base) };
  // Switching between partners and a single table drops the setting that belongs to the other.
  if (changes.partners === false) rules.rotation = "NONE";
  if (changes.partners === true) rules.firstRoller = "SCOREKEEPER";
  for (const [setting, value] of Object.entries(changes)) {
    requireOneOf("A Bunco setting", setting, Object.keys(SINGLE_TABLE));
    if (value !== undefined) Object.assign(rules, { [setting]: value });
  }
  requireRules(rules);
  return rules;
}
