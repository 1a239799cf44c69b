import { refuse, requireWholeNumber } from "../refusal.ts";
import {
  type BuncoRules,
  buncoPresets,
  firstRollers,
  fuzzyDieTriggers,
  rotations,
  targetOrders,
  tieBreaks,
} from "./types.ts";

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

export function requireRules(rules: BuncoRules): void {
  requireOneOf("preset", rules.preset, buncoPresets);
  requireOneOf("targets", rules.targets, targetOrders);
  requireOneOf("fuzzyDiePassesOn", rules.fuzzyDiePassesOn, fuzzyDieTriggers);
  requireOneOf("firstRoller", rules.firstRoller, firstRollers);
  requireOneOf("rotation", rules.rotation, rotations);
  requireOneOf("tieBreak", rules.tieBreak, tieBreaks);
  for (const setting of ["partners", "wipeOut", "fuzzyDieEarnsWin"] as const) {
    requireOneOf(setting, rules[setting], [true, false]);
  }
  requireWholeNumber("sets", rules.sets, 1, 6);
  requireWholeNumber("buncoPoints", rules.buncoPoints, 3, 100);
  requireWholeNumber("roundPoints", rules.roundPoints, 3, 100);
  requireWholeNumber("miniPoints", rules.miniPoints, 0, rules.buncoPoints - 1);

  if (rules.fuzzyDiePassesOn === "WIPE_OUT" && !rules.wipeOut) {
    refuse("BAD_USER_INPUT", "The fuzzy die cannot pass on a WIPE_OUT unless wipeOut is on.");
  }
  if (!rules.partners && rules.rotation !== "NONE") {
    refuse("BAD_USER_INPUT", `Rotation ${rules.rotation} needs partners; a single table has NONE.`);
  }
  if (rules.partners && rules.firstRoller !== "SCOREKEEPER") {
    refuse(
      "BAD_USER_INPUT",
      `firstRoller ${rules.firstRoller} is for a single table; with partners, seat 1 rolls first.`,
    );
  }
}

export function requireOneOf(what: string, value: unknown, choices: readonly unknown[]): void {
  if (!choices.includes(value)) {
    refuse("BAD_USER_INPUT", `${what} must be one of ${choices.join(", ")}, not ${value}.`);
  }
}

export function roundsInGame(rules: BuncoRules): number {
  return rules.sets * (rules.targets === "TWO_TO_SIX" ? 5 : 6);
}

export function targetOf(round: number, { targets }: BuncoRules): number {
  const before = round - 1;
  if (targets === "TWO_TO_SIX") return 2 + (before % 5);
  const isGoingDown = targets === "UP_THEN_DOWN" && before % 12 >= 6;
  return isGoingDown ? 6 - (before % 6) : 1 + (before % 6);
}
