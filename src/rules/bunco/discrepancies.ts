import { sumOf } from "../lists.ts";
import type { Wording } from "../refusal.ts";
import { playing } from "./players.ts";
import { tablesFor } from "./seating.ts";
import { roundsInGame, tablesFollowPlayers } from "./settings.ts";
import type { BuncoState, Progress, Tally } from "./state.ts";
import { hasPlay, isForfeited, marksOf, people, SEATS_WITH_PARTNERS } from "./table.ts";
import { tallyOf } from "./tallies.ts";
import type { BuncoCards, BuncoRules } from "./types.ts";

type Card = BuncoCards["cards"][number];

const FIGURE_WORDS = { wins: "W", losses: "L", buncos: "B" } as const;

/** Each way in which the cards disagree with the number of rounds, with the sheet, or with each other. */
export function discrepancies(
  cards: readonly Card[],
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
  for (const card of cards) {
    found.push(...faultsOf(card, roundsOf(card.player), tallyOf(card.player, sheet)));
  }

  // The Ws that the cards should hold lie between `fewest` and `most`. Both start from the sheet's.
  let most = sumOf(cards.map((card) => tallyOf(card.player, sheet).wins));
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

/** How one card disagrees with the number of rounds that its player was there for, or with the sheet. */
function faultsOf(card: Card, rounds: number, onSheet: Tally): Wording[] {
  const { player, wins, losses } = card;
  const found: Wording[] = [];
  if (losses === undefined ? wins > rounds : wins + losses !== rounds) {
    const marks = losses === undefined ? `${wins} W` : `${wins} W and ${losses} L`;
    found.push((name) => `${name(player)} has ${marks} in ${rounds} rounds`);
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
  return found;
}
