import { OUTCOMES } from "../dice.ts";
import type { LuckFigures, Placing } from "../engine.ts";
import { fuzzyDieHolder } from "./order.ts";
import { playing } from "./players.ts";
import { countsWipeOuts } from "./settings.ts";
import type { BuncoState } from "./state.ts";
import { playersIn, tallyOf } from "./tallies.ts";
import type { BuncoRules, BuncoScorecard, BuncoSetup } from "./types.ts";

/** One roll in 216 is a Bunco. */
const BUNCO_OUTCOMES = OUTCOMES / 6 ** 3;

/** A scorecard, with the figures that rank it, in order. Null is unknown, or not used by the rules. */
interface Entry {
  card: BuncoScorecard;
  figures: readonly (number | null)[];
}

export function scorecards(state: BuncoState, rules: BuncoRules): BuncoScorecard[] {
  const extraWin = state.over && rules.fuzzyDieEarnsWin ? fuzzyDieHolder(state) : null;
  const present = new Set(playing(state));
  const entries = playersIn(state).map((player): Entry => {
    const tally = tallyOf(player, state);
    const { losses, buncos, minis, wipeOuts = 0, points, roundsWithoutPoints } = tally;
    const hasNoPoints =
      roundsWithoutPoints > 0 && roundsWithoutPoints === tally.wins + (losses ?? 0);
    const card = {
      player,
      rank: 0,
      wins: tally.wins + (player === extraWin ? 1 : 0),
      losses,
      buncos,
      minis,
      wipeOuts: countsWipeOuts(rules) ? wipeOuts : null,
      points: hasNoPoints ? null : points,
      hasLeft: !present.has(player),
    };
    const comparablePoints = rules.tieBreak === "BUNCOS" || roundsWithoutPoints > 0 ? null : points;
    return { card, figures: [card.wins, buncos, comparablePoints] };
  });
  setRanks(entries, 1, 0);
  return entries.map(({ card }) => card);
}

/**
 * Ranks players who are level so far by their next figure, from `rank` on. They stay level unless
 * that figure is known for them all.
 */
function setRanks(level: readonly Entry[], rank: number, figure: number): void {
  for (const entry of level) entry.card.rank = rank;
  const values = level.map(({ figures }) => figures[figure] ?? null);
  if (!values.every((value) => value !== null)) return;
  for (const value of new Set(values)) {
    const ahead = values.filter((other) => other > value).length;
    setRanks(
      level.filter((_, index) => values[index] === value),
      rank + ahead,
      figure + 1,
    );
  }
}

/** The scorecards of those who took part: a seat without a single mark does not count. */
function scorecardsWithMarks(state: BuncoState, rules: BuncoRules): BuncoScorecard[] {
  return scorecards(state, rules).filter(({ wins, losses }) => wins > 0 || losses !== 0);
}

export interface BuncoFigures extends Partial<LuckFigures> {
  /** Marks on the sheet, without the fuzzy die's W. */
  roundsWon?: number;
  roundsLost?: number;
  buncos?: number;
  minis?: number;
  wipeOuts?: number;
  fuzzyDice?: number;
  points?: number;
}

export function results(state: BuncoState, { rules }: BuncoSetup): (Placing & BuncoFigures)[] {
  const holder = fuzzyDieHolder(state);
  return scorecardsWithMarks(state, rules).map(
    ({ player, rank, losses, buncos, minis, wipeOuts, points }) => {
      const { wins: roundsWon, rolls, hits } = tallyOf(player, state);
      const mayHoldDie = holder === null && (state.fromCards || state.holders.includes(player));
      const figures = {
        roundsWon,
        roundsLost: losses,
        buncos,
        minis,
        wipeOuts,
        points,
        fuzzyDice: mayHoldDie ? null : Number(player === holder),
        ...(state.fromCards && !state.beforeCards
          ? {}
          : { rolls, hits, hitsDue: rolls * BUNCO_OUTCOMES }),
      };
      const known = Object.entries(figures).filter(([, figure]) => figure !== null);
      return { player, rank, won: rank === 1, ...Object.fromEntries(known) };
    },
  );
}
