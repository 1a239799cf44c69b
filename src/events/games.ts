import { batched } from "../core/context.ts";
import { groupBy } from "../core/plain.ts";
import type { Player } from "../core/types.ts";
import type { Sql } from "../database/database.ts";
import type { Column } from "../database/statement.ts";
import { column, statement } from "../database/statement.ts";
import type { Contest } from "../games/payout.ts";
import { GAME_JSON, gameColumn } from "../games/stored-game.ts";
import { playerAt, type StoredGame } from "../kinds/common/stored-game.ts";
import { type EventResult, rankEvent } from "../rules/events.ts";
import { awardEventPrizes } from "../rules/prizes.ts";
import { Scorebook } from "../rules/scorebook.ts";

export interface GameInEvent {
  eventId: string;
  stage: number;
  game: StoredGame;
  book: Scorebook;
  /** Once its stage has advanced: how many places went on, and the participants who held them then. */
  advancedPlaces: number | null;
  advanced: number[] | null;
}

// Ids follow the order in which games were started, except that those of a spreadsheet's games are random.
const selectGames = statement(
  `SELECT "eventId", stage, "advancedPlaces", advanced, ${GAME_JSON} AS game FROM "Game" g
   WHERE "eventId" = ANY($1::uuid[]) AND status <> 'ABANDONED'
   ORDER BY stage, CASE WHEN "importId" IS NOT NULL THEN "playedAt" END, id`,
  {
    eventId: column.text,
    stage: column.integer,
    advancedPlaces: column.integer as Column<number | null>,
    advanced: column.json<number[] | null>(),
    game: gameColumn,
  },
);

/** Some events' games, by stage. An abandoned game counts for nothing, and is left out. */
export async function readEventGames(
  sql: Sql,
  eventIds: readonly string[],
): Promise<GameInEvent[]> {
  const rows = await selectGames(sql, eventIds);
  return rows.map((row) => ({ ...row, book: Scorebook.resume(row.game.setup, row.game.snapshot) }));
}

export const loadEventGames = batched(async (context, ids: readonly string[]) => {
  const byEvent = groupBy(
    await readEventGames(context.database.sql, ids),
    ({ eventId }) => eventId,
  );
  return ids.map((id): GameInEvent[] => byEvent.get(id) ?? []);
});

/** An arrival that was undone is no part of a game. Nor, once it is finished, is one without a result. */
function seatsIn(book: Scorebook, results = book.results()): number[] {
  const seats = book.status === "FINISHED" ? results : book.board().scorecards;
  return seats.map(({ player }) => player);
}

export function playersIn({ game, book }: GameInEvent): Player[] {
  return seatsIn(book).map((player) => playerAt(game, player));
}

/** Ranks an event. Its players are numbered in the order that they first appear. */
export function eventContest(games: readonly GameInEvent[]): Contest & { ranking: EventResult[] } {
  const players = [
    ...new Map(
      games.flatMap(({ game }) => game.players).map((player) => [player.id, player]),
    ).values(),
  ];
  const numbers = new Map(players.map(({ id }, number) => [id, number]));
  const ranking = rankEvent(
    games.map(({ stage, game, book }) => {
      const numberOf = (player: number): number => numbers.get(playerAt(game, player).id) as number;
      const results = book.results();
      return {
        stage,
        players: seatsIn(book, results).map(numberOf),
        results: results.map((result) => ({ ...result, player: numberOf(result.player) })),
      };
    }),
  );
  return {
    players,
    ranking,
    isFinished: games.length > 0 && games.every(({ book }) => book.status === "FINISHED"),
    award: (plan) => awardEventPrizes(plan, ranking),
  };
}
