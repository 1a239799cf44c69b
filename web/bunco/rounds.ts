import type { BuncoRound, BuncoTable, CorrectRound } from "rollbook/rules";
import { loadRounds } from "../api/game.ts";
import { type Play, useLines, useWithScorecards } from "../game/play.ts";

export type BuncoPlay = Play<"BUNCO">;

const BLANK_MARK = { table: 1, seat: 0, result: "L", buncos: 0, minis: 0, points: null } as const;

export function useRounds(play: BuncoPlay): BuncoRound[] {
  const ids = play.players.map(({ id }) => id);
  const stored = (useWithScorecards(play, "rounds", loadRounds) ?? []).map((round) => ({
    ...round,
    marks: round.marks.map((mark) => ({ ...mark, player: ids.indexOf(mark.player.id) })),
  }));
  const rounds = useLines(
    stored,
    play.book.sheet().map(({ line }) => line),
    play.board.roundsPlayed,
  );
  const corrections = play.session.unsent.value.flatMap(({ move }) =>
    move.kind === "CORRECT_ROUND" ? [move] : [],
  );
  return rounds.map((round) => corrections.reduce(corrected, round));
}

/** Shows an unsent correction in its cells. The totals follow when the server has it. */
function corrected(round: BuncoRound, correction: CorrectRound): BuncoRound {
  if (correction.round !== round.number) return round;
  const marks = new Map(round.marks.map((mark) => [mark.player, mark]));
  for (const { absent, ...change } of correction.marks) {
    if (absent) marks.delete(change.player);
    else marks.set(change.player, { ...BLANK_MARK, ...marks.get(change.player), ...change });
  }
  return { ...round, marks: [...marks.values()] };
}

/** The seats that score together: two pairs of partners, or each player by herself. */
export function sidesAt({ seats }: BuncoTable, hasPartners: boolean): BuncoTable["seats"][] {
  if (!hasPartners) return seats.map((seat) => [seat]);
  return [1, 0].map((parity) => seats.filter(({ number }) => number % 2 === parity));
}

export function tableName(number: number): string {
  return number === 1 ? "Head table" : `Table ${number}`;
}

export function tableInWords(number: number): string {
  return number === 1 ? "the head table" : `table ${number}`;
}
