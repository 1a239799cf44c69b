import { loadTurns } from "../api/game.ts";
import { type Play, useLines, useWithScorecards } from "../game/play.ts";

export type FarklePlay = Play<"FARKLE">;

export interface Entry {
  /** The turn's number in the whole game. */
  number: number;
  points: number;
  penalty: number;
  /** Her total after it. */
  total: number;
}

export interface Column {
  player: number;
  entries: Entry[];
}

/** Each player's column on the sheet, in seat order. */
export function useColumns(play: FarklePlay): Column[] {
  const { players, book, board, session } = play;
  const ids = players.map(({ id }) => id);
  const stored = (useWithScorecards(play, "turns", loadTurns) ?? []).map((turn) => ({
    ...turn,
    player: ids.indexOf(turn.player.id),
  }));
  const turns = useLines(
    stored,
    book.sheet().map(({ line }) => line),
    board.turnsPlayed,
  );
  const corrected = new Map(
    session.unsent.value.flatMap(({ move }) =>
      move.kind === "CORRECT_TURN" ? [[move.turn, move.points]] : [],
    ),
  );
  return board.scorecards.map(({ player }) => {
    let total = 0;
    const entries = turns
      .filter((turn) => turn.player === player)
      .map(({ number, penalty, ...turn }) => {
        const points = corrected.get(number) ?? turn.points;
        total += points - penalty;
        return { number, points, penalty, total };
      });
    return { player, entries };
  });
}

export function longest(columns: readonly Column[]): number {
  return Math.max(...columns.map(({ entries }) => entries.length));
}

/** Her colour in the chart, on the sheet and in the scores. theme.css has eight. */
export function colourOf(player: number): number {
  return player % 8;
}
