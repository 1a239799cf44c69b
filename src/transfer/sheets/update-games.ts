import { inParts } from "../../core/plain.ts";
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

/** What a game hands on to the one that replaces it. */
type Handed = Pick<GameRecord, "prizePlan" | "hasOwnPrizes" | "eventId" | "stage">;

export async function handedOnBy(
  transaction: Transaction,
  gameIds: readonly string[],
): Promise<Map<string, Handed>> {
  const handed = new Map<string, Handed>();
  for await (const ids of inParts(gameIds, GAMES_AT_A_TIME)) {
    const games = await transaction.game.findMany({
      where: { id: { in: ids } },
      select: { id: true, prizePlan: true, hasOwnPrizes: true, eventId: true, stage: true },
    });
    for (const { id, ...columns } of games) handed.set(id, columns as Handed);
  }
  return handed;
}
