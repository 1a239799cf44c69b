import { isOnTheBoard, type Seat } from "../seats.ts";
import type { FarkleRules } from "../types.ts";
import { chaseChance } from "./chase.ts";
import type { Model } from "./model.ts";
import { averageOvershoot } from "./race.ts";

/** Someone who may hold the lead, with the total that she would hold it by. */
export interface Lead {
  player: number;
  chance: number;
  total: number;
}

/**
 * The chances in a final round, with `chasers` still to play in that order. Each passes whoever
 * leads as often as she would with nobody to come after her, and by a usual margin. So it is exact
 * for the last of them, and an estimate before that. `leaders` share first place, and so the chance.
 */
export function lastTurnChances(
  model: Model,
  rules: FarkleRules,
  leaders: Seat[],
  chasers: Seat[],
): Lead[] {
  const { step } = model.grid;
  const leads = leaders.map(({ player, total }) => ({ player, chance: 1 / leaders.length, total }));
  if (chasers.every((chaser) => leads.every(({ player }) => player === chaser.player)))
    return leads;
  const margin = (1 + averageOvershoot(model)) * step;
  const canOnlyMatch = rules.exactTarget && leads.some(({ total }) => total >= rules.targetScore);
  const weight = canOnlyMatch ? Number(model.sharesTies) / 2 : 1;

  for (const chaser of chasers) {
    let chance = 0;
    let totals = 0;
    for (const lead of leads) {
      if (lead.player === chaser.player) {
        lead.total += margin;
        continue;
      }
      const behind = (lead.total - chaser.total) / step;
      const passes = lead.chance * weight * chaseChance(model, behind, isOnTheBoard(chaser));
      lead.chance -= passes;
      chance += passes;
      totals += passes * (lead.total + margin);
    }
    if (chance > 0) leads.push({ player: chaser.player, chance, total: totals / chance });
  }
  return leads;
}
