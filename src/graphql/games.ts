import { gameScorebook, getGame } from "../games/game.ts";
import { gameOfResult, leagueGames, playerResults } from "../games/lists.ts";
import { makeMove, submitMoves } from "../games/make-moves.ts";
import { gameMoves, moveKey, undidMove } from "../games/move-log.ts";
import { scoreFarkleRoll, solveFarkleOdds, turnAdvice } from "../games/odds.ts";
import { buncoPrizes } from "../games/prizes.ts";
import { buncoRounds, farkleTurns } from "../games/sheets.ts";
import {
  recordBuncoGame,
  recordFarkleGame,
  startBuncoGame,
  startFarkleGame,
} from "../games/start.ts";
import type { Api } from "./api.ts";

export const gamesApi: Api = {
  queries: { game: getGame, farkleScore: scoreFarkleRoll, farkleOdds: solveFarkleOdds },
  mutations: {
    startBuncoGame,
    startFarkleGame,
    recordBuncoGame,
    recordFarkleGame,
    ...makeMove,
    submitMoves,
  },
  relations: {
    League: { games: leagueGames },
    LeagueRecord: { game: gameOfResult },
    Player: { results: playerResults },
    GameResult: { game: gameOfResult },
    Game: { moves: gameMoves, scorebook: gameScorebook },
    BuncoGame: { rounds: buncoRounds, prizes: buncoPrizes },
    FarkleGame: { turns: farkleTurns, advice: turnAdvice },
    Move: { sentWith: moveKey },
    UndoMove: { undid: undidMove },
  },
};
