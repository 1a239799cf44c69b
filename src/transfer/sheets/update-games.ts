import { inParts } from "../../core/plain.ts";
import type { Player } from "../../core/types.ts";
import type { Transaction } from "../../database/database.ts";
import type { StoredGame } from "../../kinds/common/stored-game.ts";
import type { Move } from "../../rules/moves.ts";
import { Scorebook } from "../../rules/scorebook.ts";
import type { GameRecord } from "../replay.ts";
import { newCards } from "./night-game.ts";
import type { Update } from "./plan-nights.ts";
import type { SheetNames } from "./sheet-names.ts";

const GAMES_AT_A_TIME = 500;

/** The moves that bring a game into line with a sheet. */
export function movesFor(
  { night, day, isMoved, changes }: Update,
  { setup, players }: StoredGame,
  log: GameRecord["log"],
  names: SheetNames,
  instantOn: (day: string) => Date,
): Move[] {
  // A game's seating and rules follow from who played, so other players make another game.
  if (changes === "PLAYERS") return [{ kind: "ABANDON" }];
  const moves: Move[] = [];
  if (changes === "FIGURES") {
    const seats = names.playersIn(night).map(({ id }) => players.findIndex((one) => one.id === id));
    moves.push(newCards(night, Scorebook.replay(setup, log), seats));
  }
  if (isMoved) moves.push(moveToDay(day, instantOn));
  return moves;
}

export function moveToDay(day: string, instantOn: (day: string) => Date): Move {
  return { kind: "CORRECT_DATE", playedAt: instantOn(day).toISOString(), playedOn: day };
}

/** What a game hands on to the one that replaces it, given that game's players. */
type HandOn = (
  players: readonly Player[],
) => Pick<
  GameRecord,
  "prizePlan" | "hasOwnPrizes" | "eventId" | "stage" | "advancedPlaces" | "advanced"
>;

export async function handedOnBy(
  transaction: Transaction,
  gameIds: readonly string[],
): Promise<Map<string, HandOn>> {
  const handed = new Map<string, HandOn>();
  for await (const ids of inParts(gameIds, GAMES_AT_A_TIME)) {
    const games = await transaction.game.findMany({
      where: { id: { in: ids } },
      select: {
        id: true,
        prizePlan: true,
        hasOwnPrizes: true,
        eventId: true,
        stage: true,
        advancedPlaces: true,
        advanced: true,
        participants: { select: { playerId: true }, orderBy: { number: "asc" } },
      },
    });
    for (const { id, participants, ...columns } of games) {
      const { advanced, ...kept } = columns as ReturnType<HandOn>;
      handed.set(id, (players) => ({
        ...kept,
        // Each game numbers its players in its own way.
        advanced: advanced
          ?.map((number) => players.findIndex(({ id }) => id === participants[number]?.playerId))
          .filter((number) => number >= 0),
      }));
    }
  }
  return handed;
}
