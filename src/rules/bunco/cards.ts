import { requireCardsToAddUp } from "../checks.ts";
import { stepTo } from "../engine.ts";
import { refuseMove } from "../refusal.ts";
import { namedHolders, requireEntries, requireFigure } from "./checks.ts";
import { discrepancies } from "./discrepancies.ts";
import { withoutPasses } from "./rounds.ts";
import { countsWipeOuts, roundsInGame } from "./settings.ts";
import type { BuncoState, BuncoStep, Progress, Tally } from "./state.ts";
import { hasPlay } from "./table.ts";
import { playersIn, tallyOf } from "./tallies.ts";
import type { BuncoCards, BuncoRules } from "./types.ts";

const NOTHING_PLAYED: Progress = {
  roundsPlayed: 0,
  tallies: {},
  firstBunco: null,
  lastBunco: null,
};

/** A card covers the whole game, so it stands in for its player's rounds on the sheet. */
export function enterCards(state: BuncoState, move: BuncoCards, rules: BuncoRules): BuncoStep {
  const { cards } = move;
  if (state.over && !state.fromCards) {
    refuseMove("This game was played to its end. Correct its rounds, or undo.");
  }
  requireEntries(state, cards, "cards", rules);
  const sheet = progressOnSheet(state);

  const tallies: Record<number, Tally> = {};
  for (const player of playersIn(state)) tallies[player] = tallyOf(player, sheet);
  cards.forEach(({ player, wins, losses, buncos, minis, wipeOuts, points }, index) => {
    requireFigure("wins", wins, player, `cards.${index}`);
    tallies[player] = {
      ...tallyOf(player, sheet),
      wins,
      losses: losses ?? null,
      buncos: buncos ?? null,
      minis: minis ?? null,
      ...(countsWipeOuts(rules) && { wipeOuts: wipeOuts ?? null }),
      points: points ?? null,
      roundsWithoutPoints: 0,
    };
  });

  requireCardsToAddUp(discrepancies(cards, state, sheet, rules), move.acceptDiscrepancy);

  const players = cards
    .filter(({ player, buncos = 0 }) => buncos > (tallyOf(player, sheet).buncos ?? 0))
    .map((card) => card.player);
  const laterBunco = players.length > 0 ? { round: 0, players } : null;
  const showAllBuncos = cards.every(({ buncos }) => buncos !== undefined);
  return stepTo({
    ...state,
    roundsPlayed: roundsInGame(rules),
    over: true,
    fromCards: true,
    ...(sheet.roundsPlayed > 0 && { beforeCards: sheet }),
    // Without play the tables stay as they are, as they did in revision 1.
    ...(hasPlay(state.tables) && { tables: withoutPasses(state) }),
    tallies,
    holders: namedHolders(cards),
    firstBunco: sheet.firstBunco ?? laterBunco,
    lastBunco: laterBunco ?? (showAllBuncos ? sheet.lastBunco : null),
  });
}

/** What the completed rounds come to, whatever cards have been entered since. */
export function progressOnSheet(state: BuncoState): Progress {
  if (state.fromCards) return state.beforeCards ?? NOTHING_PLAYED;
  const { roundsPlayed, tallies, firstBunco, lastBunco } = state;
  return { roundsPlayed, tallies, firstBunco, lastBunco };
}
