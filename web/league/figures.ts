import type { Kind } from "rollbook/rules";
import type { Figure } from "../api/standings.ts";
import { figure, percent } from "../ui/format.ts";

interface Column {
  name: Figure;
  label: string;
  format: typeof figure;
  /** Its name in the API's `RankBy`, if standings can be ranked by it. */
  rankBy?: string;
}

const played: Column = { name: "gamesPlayed", label: "Played", format: figure };
const won: Column = { name: "gamesWon", label: "Games won", format: figure, rankBy: "GAMES_WON" };
const winRate: Column = { name: "winRate", label: "Win rate", format: percent, rankBy: "WIN_RATE" };
const points: Column = { name: "points", label: "Points", format: figure, rankBy: "POINTS" };

/** What the standings and a player's page show of each game. */
export const figures: Record<Kind, Column[]> = {
  BUNCO: [
    won,
    played,
    { name: "roundsWon", label: "Rounds won", format: figure, rankBy: "ROUNDS_WON" },
    { name: "roundsLost", label: "Rounds lost", format: figure },
    { name: "buncos", label: "Buncos", format: figure, rankBy: "BUNCOS" },
    { name: "minis", label: "Minis", format: figure },
    { name: "fuzzyDice", label: "Fuzzy dice", format: figure },
    winRate,
    points,
  ],
  FARKLE: [
    won,
    played,
    points,
    { name: "averageTurn", label: "Average turn", format: figure },
    { name: "bestTurn", label: "Best turn", format: figure },
    { name: "farkleRate", label: "Farkle rate", format: percent },
    winRate,
    { name: "arithmeticAccuracy", label: "Sums right", format: percent },
  ],
};
