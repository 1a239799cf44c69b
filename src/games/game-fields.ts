import * as z from "zod";
import { choice, DateTime, GameId, Int, LeagueId, Player, type View } from "../core/types.ts";
import type { Scorebook } from "../rules/scorebook.ts";
import { type OfGame, playerAt, type StoredGame, stored } from "./stored-game.ts";

export const GameStatus = choice("GameStatus", "Whether a game is over, and how.", {
  IN_PROGRESS: "It takes moves.",
  FINISHED: "It counts in the standings.",
  ABANDONED: "It counts for nothing.",
});

/** What games of every kind have. */
export const gameFields = {
  id: GameId,
  leagueId: LeagueId,
  status: GameStatus,
  playedAt: DateTime.describe("When it was played, which decides its season."),
  version: Int.describe("How many moves the log holds, undos included."),
  winners: z
    .array(Player)
    .describe("Everyone ranked first in a finished game. Other games have none."),
};

export function presentGameFields(
  game: StoredGame,
  book: Scorebook,
): View<z.ZodObject<typeof gameFields>> & OfGame {
  return {
    [stored]: game,
    id: game.id,
    leagueId: game.leagueId,
    status: book.status,
    playedAt: game.snapshot.playedAt,
    version: book.version,
    winners: book.results().flatMap(({ player, won }) => (won ? playerAt(game, player) : [])),
  };
}
