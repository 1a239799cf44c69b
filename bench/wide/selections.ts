// What a client would ask of each type.
import { SCOREBOARD } from "../contenders/rollbook.ts";

export const PLAYER = "{ id name isGuest isArchived }";
export const LEAGUE = "{ id name timeZone isPublic }";
export const SEASON = "{ id name startsOn endsOn }";
export const KEY = "{ id role label createdAt revokedAt }";
export const MOVE = "{ id number kind madeAt undone player { name } ... on RollMove { dice } }";
export const BUNCO_GAME = `{ id ${SCOREBOARD} }`;
const FARKLE_BOARD = `... on FarkleGame {
  phase roller { name } currentTurn { points diceToRoll canBank keepOptions { dice points } }
  scorecards { player { name } total }
}`;
export const FARKLE_GAME = `{ id version status ${FARKLE_BOARD} }`;
export const GAME = `{ id ${SCOREBOARD} ${FARKLE_BOARD} }`;
export const STANDING = "{ rank player { name } gamesPlayed gamesWon winRate points }";

export function page(node: string): string {
  return `{ nodes ${node} pageInfo { hasNextPage endCursor } }`;
}
