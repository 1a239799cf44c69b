import { mapValues } from "../core/plain.ts";
import { gameScorebook, getGame, getGameOfKind } from "../games/game.ts";
import { leagueGames, playerResults } from "../games/lists.ts";
import { makeMove, submitMoves } from "../games/make-moves.ts";
import { gameMoves } from "../games/move-log.ts";
import { scoreFarkleRoll, solveFarkleOdds, turnAdvice } from "../games/odds.ts";
import { buncoPrizes } from "../games/prizes.ts";
import { buncoRounds, farkleTurns } from "../games/sheets.ts";
import {
  recordBuncoGame,
  recordFarkleGame,
  startBuncoGame,
  startFarkleGame,
} from "../games/start.ts";
import { getLeague } from "../leagues/league.ts";
import { getPlayer } from "../leagues/roster.ts";
import type { MoveName } from "../rules/queue.ts";
import { routes, within } from "./route.ts";

const movePaths: Record<MoveName, string> = {
  submitRoll: "rolls",
  keepDice: "keeps",
  bankTurn: "banks",
  piggyback: "piggybacks",
  enterTurnTotal: "turn-totals",
  closeTable: "table-closings",
  enterTableTotals: "table-totals",
  reseatPlayers: "reseatings",
  joinGame: "arrivals",
  leaveGame: "departures",
  undoMove: "undos",
  correctRound: "corrections/round",
  correctTurn: "corrections/turn",
  correctFuzzyDie: "corrections/fuzzy-die",
  correctDate: "corrections/date",
  enterBuncoCards: "bunco-cards",
  enterFarkleCards: "farkle-cards",
  endGameEarly: "end",
  abandonGame: "abandon",
};

export const gameRoutes = routes({
  listGames: ["GET /leagues/{id}/games", within(getLeague, leagueGames)],
  listPlayerResults: ["GET /players/{id}/results", within(getPlayer, playerResults)],
  startBuncoGame: ["POST /leagues/{id}/bunco-games", startBuncoGame, 201],
  startFarkleGame: ["POST /leagues/{id}/farkle-games", startFarkleGame, 201],
  recordBuncoGame: ["POST /leagues/{id}/bunco-cards", recordBuncoGame, 201],
  recordFarkleGame: ["POST /leagues/{id}/farkle-cards", recordFarkleGame, 201],

  getGame: ["GET /games/{id}", getGame],
  getScorebook: ["GET /games/{id}/scorebook", within(getGame, gameScorebook)],
  listMoves: ["GET /games/{id}/moves", within(getGame, gameMoves)],
  listRounds: ["GET /games/{id}/rounds", within(getGameOfKind("BUNCO"), buncoRounds)],
  getPrizes: ["GET /games/{id}/prizes", within(getGameOfKind("BUNCO"), buncoPrizes)],
  listTurns: ["GET /games/{id}/turns", within(getGameOfKind("FARKLE"), farkleTurns)],
  getAdvice: ["GET /games/{id}/advice", within(getGameOfKind("FARKLE"), turnAdvice)],

  ...mapValues(
    makeMove,
    (useCase, name) => [`POST /games/{id}/${movePaths[name]}`, useCase] as const,
  ),
  submitMoves: ["POST /games/{id}/moves", submitMoves],

  farkleScore: ["POST /farkle/score", scoreFarkleRoll],
  farkleOdds: ["POST /farkle/odds", solveFarkleOdds],
});
