import type { Prisma } from "../database/generated/client.ts";
import type { SheetLine } from "../rules/history.ts";
import type { Scorebook } from "../rules/scorebook.ts";
import { playerAt, type StoredGame } from "./stored-game.ts";

/** A score sheet's rows by table, parents before their children. */
export interface SheetRows {
  BuncoRound: Prisma.BuncoRoundCreateManyInput[];
  BuncoMark: Prisma.BuncoMarkCreateManyInput[];
  FarkleTurn: Prisma.FarkleTurnCreateManyInput[];
  FarkleRoll: Prisma.FarkleRollCreateManyInput[];
}

export function sheetRows(gameId: string, lines: readonly SheetLine[]): SheetRows {
  const rows: SheetRows = { BuncoRound: [], BuncoMark: [], FarkleTurn: [], FarkleRoll: [] };
  for (const { line, closedBy } of lines) {
    if ("marks" in line) {
      const { number: round, target } = line;
      rows.BuncoRound.push({ gameId, number: round, target, closedBy });
      for (const { player, table, seat, result, buncos, minis, points } of line.marks) {
        rows.BuncoMark.push({ gameId, round, player, table, seat, result, buncos, minis, points });
      }
    } else {
      const { number: turn, player, outcome, points, penalty } = line;
      rows.FarkleTurn.push({ gameId, number: turn, player, outcome, points, penalty, closedBy });
      line.rolls.forEach(({ dice, kept, points }, index) => {
        rows.FarkleRoll.push({
          gameId,
          turn,
          number: index + 1,
          dice: [...dice],
          kept: [...kept],
          points,
        });
      });
    }
  }
  return rows;
}

export function resultRows(
  game: Pick<StoredGame, "id" | "leagueId" | "players">,
  book: Scorebook,
): Prisma.ResultCreateManyInput[] {
  return book.results().map(({ player, ...result }) => ({
    gameId: game.id,
    playerId: playerAt(game, player).id,
    leagueId: game.leagueId,
    kind: book.setup.kind,
    playedAt: new Date(book.snapshot.playedAt),
    ...result,
  }));
}
