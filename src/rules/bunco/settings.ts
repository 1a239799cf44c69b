import { FLAG, requireSettings } from "../checks.ts";
import { refuseInput } from "../refusal.ts";
import {
  type BuncoRules,
  buncoPresets,
  firstRollers,
  fuzzyDieTriggers,
  rotations,
  targetOrders,
  tieBreaks,
} from "./types.ts";

export function requireRules(rules: BuncoRules): void {
  requireSettings(rules, {
    preset: buncoPresets,
    partners: FLAG,
    sets: { from: 1, to: 6 },
    targets: targetOrders,
    buncoPoints: { from: 3, to: 100 },
    roundPoints: { from: 3, to: 100 },
    miniPoints: { from: 0, to: rules.buncoPoints - 1 },
    wipeOut: FLAG,
    fuzzyDiePassesOn: fuzzyDieTriggers,
    fuzzyDieEarnsWin: FLAG,
    firstRoller: firstRollers,
    rotation: rotations,
    tieBreak: tieBreaks,
  });

  if (rules.fuzzyDiePassesOn === "WIPE_OUT" && !rules.wipeOut) {
    refuseInput("fuzzyDiePassesOn WIPE_OUT needs wipeOut.");
  }
  if (!rules.partners && rules.rotation !== "NONE") {
    refuseInput(`rotation ${rules.rotation} needs partners.`);
  }
  if (rules.partners && rules.firstRoller !== "SCOREKEEPER") {
    refuseInput(`firstRoller ${rules.firstRoller} needs a game without partners.`);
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
