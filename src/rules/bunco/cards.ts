import { requireCardsToAddUp } from "../checks.ts";
import { stepTo } from "../engine.ts";
import { sumOf } from "../lists.ts";
import { refuseMove, type Wording } from "../refusal.ts";
import { namedHolders, requireEntries, requireFigure } from "./checks.ts";
import { playing } from "./players.ts";
import { withoutPasses } from "./rounds.ts";
import { tablesFor } from "./seating.ts";
import { countsWipeOuts, roundsInGame, tablesFollowPlayers } from "./settings.ts";
import type { BuncoState, BuncoStep, Progress, Tally } from "./state.ts";
import { hasPlay, isForfeited, marksOf, people, SEATS_WITH_PARTNERS } from "./table.ts";
import { EMPTY_TALLY, playersIn } from "./tallies.ts";
import type { BuncoCards, BuncoRules } from "./types.ts";

type Cards = BuncoCards["cards"];

const NOTHING_PLAYED: Progress = {
  roundsPlayed: 0,
  tallies: {},
  firstBunco: null,
  lastBunco: null,
};

const FIGURE_WORDS = { wins: "W", losses: "L", buncos: "B" } as const;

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

function tallyOf(player: number, { tallies }: Progress): Tally {
  return tallies[player] ?? EMPTY_TALLY;
}

function discrepancies(
  cards: Cards,
  state: BuncoState,
  sheet: Progress,
  rules: BuncoRules,
): Wording[] {
  const { tables } = state;
  const rounds = roundsInGame(rules);
  const laterRounds = rounds - sheet.roundsPlayed - 1;
  const inThisRound = tables.flatMap((table) => people((table.outcome ?? table).seats));
  const inLaterRounds = playing(state);
  const roundsOf = (player: number): number => {
    if (sheet.roundsPlayed === 0 && !hasPlay(tables)) return rounds;
    const { wins, losses } = tallyOf(player, sheet);
    const toCome =
      Number(inThisRound.includes(player)) + (inLaterRounds.includes(player) ? laterRounds : 0);
    return wins + (losses ?? 0) + toCome;
  };

  const hasCard = (player: number): boolean => cards.some((card) => card.player === player);
  const found: Wording[] = [];
  for (const player of inLaterRounds) {
    if (!hasCard(player)) found.push((name) => `${name(player)} has no card`);
  }
  // The Ws that the cards should hold lie between `fewest` and `most`. Both start from the sheet's.
  let most = 0;
  for (const card of cards) {
    const { player, wins, losses } = card;
    const onSheet = tallyOf(player, sheet);
    const played = roundsOf(player);
    if (losses === undefined ? wins > played : wins + losses !== played) {
      const marks = losses === undefined ? `${wins} W` : `${wins} W and ${losses} L`;
      found.push((name) => `${name(player)} has ${marks} in ${played} rounds`);
    }
    for (const figure of ["wins", "losses", "buncos"] as const) {
      const written = card[figure] ?? Infinity;
      const marked = onSheet[figure] ?? 0;
      if (written >= marked) continue;
      found.push(
        (name) =>
          `${name(player)} has ${written} ${FIGURE_WORDS[figure]}, but ${marked} on the sheet`,
      );
    }
    most += onSheet.wins;
  }

  let fewest = most;
  // A W from this round goes missing with a player who has no card, such as a leaver.
  for (const { player, result } of tables.flatMap((table) => marksOf(table, 0, rules))) {
    if (result === "W" && !hasCard(player)) fewest--;
  }
  const addRounds = (count: number, players: number, tables: number, forfeits: number): void => {
    // A single table has one winner, as a table with two ghosts does.
    const ghosts = rules.partners ? tables * SEATS_WITH_PARTNERS - players : 2;
    // At most one ghost wins at a table, and one must where two sit, unless they forfeit as a side.
    fewest += count * (tables * 2 - Math.min(ghosts, tables));
    most += count * (tables * 2 - Math.max(ghosts - tables - forfeits, 0));
  };
  const forfeits = tables.filter(isForfeited).length;
  addRounds(1, inThisRound.length, tables.length, forfeits);
  if (tablesFollowPlayers(rules)) {
    addRounds(laterRounds, inLaterRounds.length, tablesFor(inLaterRounds.length), 0);
  } else addRounds(laterRounds, inLaterRounds.length, tables.length, forfeits);
  const wins = sumOf(cards.map((card) => card.wins));
  if (wins < fewest || wins > most) {
    const losses = sumOf(cards.map((card) => card.losses ?? Number.NaN));
    const held = Number.isNaN(losses) ? `${wins} W` : `${wins} W against ${losses} L`;
    const due = fewest < most ? `${fewest} to ${most} W, ghosts counted` : `${most} W`;
    found.push(`together they hold ${held}, but ${rounds} rounds give ${due}`);
  }
  return found;
}
