import { mention, refuse, refuseInput, refuseMove, requireWholeNumber } from "./refusal.ts";

// What every kind of game checks, so that all refuse in the same words.

export const FLAG = [true, false];

export function requireOneOf(what: string, value: unknown, choices: readonly unknown[]): void {
  if (!choices.includes(value)) {
    refuseInput(`${what} must be one of ${choices.join(", ")}, not ${value}.`);
  }
}

/** Checks settings, in order, against their choices or their range of whole numbers. */
export function requireSettings<Rules>(
  rules: Rules,
  allowed: { [Name in keyof Rules]?: readonly Rules[Name][] | { from: number; to: number } },
): void {
  for (const name in allowed) {
    const values = allowed[name] ?? [];
    if ("to" in values) requireWholeNumber(name, rules[name] as number, values.from, values.to);
    else requireOneOf(name, rules[name], values);
  }
}

export function requireRoller(roller: number, named = roller): void {
  if (named !== roller) refuse("NOT_YOUR_TURN", `${mention(roller)} is up, not ${mention(named)}.`);
}

export function requireListedOnce(entries: readonly { player: number }[]): void {
  const seen = new Set<number>();
  for (const { player } of entries) {
    if (seen.has(player)) refuseInput(`${mention(player)} is listed twice.`);
    seen.add(player);
  }
}

export function requireCardsToAddUp(discrepancies: readonly string[], accepted?: boolean): void {
  if (discrepancies.length > 0 && !accepted) {
    refuse(
      "CARDS_DO_NOT_ADD_UP",
      `The cards do not add up: ${discrepancies.join("; ")}. Mend them, or set acceptDiscrepancy.`,
    );
  }
}

export function requireSomePlay(line: "round" | "turn", completed: number): void {
  if (completed === 0) refuseMove(`No ${line} is complete. Play on, or abandon the game.`);
}

export function refuseGameOver(): never {
  refuse("GAME_OVER", "The game is over. Undo or correct it, or start another.");
}

export function refuseLateCards(): never {
  refuseMove("This game has dice or totals. Start another for cards.");
}

export function refuseStranger(player: number): never {
  refuseInput(`${mention(player)} is not in this game.`);
}

export function refuseForeign(what: string, game: string): never {
  refuseMove(`${game} has no ${what}. Leave it out.`);
}
