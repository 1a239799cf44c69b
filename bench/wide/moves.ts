import { randomUUID } from "node:crypto";
import type { Kind } from "../../src/rules/index.ts";
import { cardsFor, type League, queued, tableFor } from "../league/api.ts";
import { mutation } from "./mutation.ts";
import type { Operation } from "./operation.ts";
import { MISS, misses, type Scene, scenes } from "./scenes.ts";
import { BUNCO_GAME, FARKLE_GAME, GAME, MOVE } from "./selections.ts";

type Fields = (playerId: string | undefined, league: League) => object;

function move(name: string, scene: Scene, fields: Fields = () => ({})): Operation[] {
  return mutation(name, `move ${MOVE} game ${GAME}`, async (site) => ({
    gameId: await scene(site),
    idempotencyKey: randomUUID(),
    ...fields(site.league.playerIds[0], site.league),
  }));
}

function openings(kind: Kind, title: string, selection: string): Operation[] {
  const opening = (name: string, fields: (league: League) => object): Operation[] =>
    mutation(name, `game ${selection}`, ({ league }) => ({
      leagueId: league.id,
      idempotencyKey: randomUUID(),
      ...fields(league),
    }));
  return [
    ...opening(`start${title}Game`, (league) => ({ playerIds: tableFor(league, kind) })),
    ...opening(`record${title}Game`, (league) => ({
      playedOn: "2025-06-01",
      cards: cardsFor(league, kind),
    })),
  ];
}

export const moves: Operation[] = [
  ...openings("BUNCO", "Bunco", BUNCO_GAME),
  ...openings("FARKLE", "Farkle", FARKLE_GAME),
  ...move("submitRoll", scenes.bunco, () => ({ dice: MISS })),
  ...move("submitRoll, finishing the game", scenes.lastRound, () => ({ dice: [6, 6, 6] })),
  ...move("keepDice", scenes.farkle, () => ({ dice: [1, 1, 1] })),
  ...move("bankTurn", scenes.farkle),
  ...move("piggyback", scenes.piggyback),
  ...move("enterTurnTotal", scenes.newFarkle, () => ({ points: 500 })),
  ...move("closeTable", scenes.bellRung, () => ({ table: 2 })),
  ...move("enterTableTotals", scenes.bunco, (playerId) => ({ scores: [{ playerId, won: true }] })),
  ...move("reseatPlayers", scenes.club, (playerId) => ({
    seats: [{ playerId, table: 2, seat: 1 }],
  })),
  ...move("joinGame", scenes.newFarkle, (_, { playerIds }) => ({ playerId: playerIds[11] })),
  ...move("leaveGame", scenes.bunco, (playerId) => ({ playerId })),
  ...move("undoMove", scenes.bunco),
  ...move("undoMove, reopening the game", scenes.finished),
  ...move("correctRound", scenes.finished, (playerId) => ({
    round: 1,
    marks: [{ playerId, buncos: 0 }],
  })),
  ...move("correctTurn", scenes.farkle, () => ({ turn: 1, points: 600 })),
  ...move("correctFuzzyDie", scenes.bunco, (playerId) => ({ playerId })),
  ...move("correctDate", scenes.finished, () => ({ playedAt: "2024-06-01T12:00:00Z" })),
  ...move("enterBuncoCards", scenes.newBunco, (_, league) => ({
    cards: cardsFor(league, "BUNCO"),
  })),
  ...move("enterFarkleCards", scenes.newFarkle, (_, league) => ({
    cards: cardsFor(league, "FARKLE"),
  })),
  ...move("endGameEarly", scenes.bunco),
  ...move("abandonGame", scenes.bunco),
  ...mutation("submitMoves", `accepted game ${GAME}`, async (site) => ({
    gameId: await scenes.newBunco(site),
    moves: queued(site.league, misses(100)),
  })),
];
