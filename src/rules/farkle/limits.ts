/** Far above what tables play, and low enough that every total fits a 32-bit integer. */
export const farkleLimits = {
  atTheTable: 12,
  /** Leavers included. */
  playersInAGame: 24,
  playerNumber: 1_000_000,
  combinationPoints: 100_000,
  /** For the target, the opening score, the minimum bank and a turn entered as a total. */
  score: 1_000_000,
  streakLength: 10,
  rollsInATurn: 100,
  card: 10_000_000,
  total: 2_000_000_000,
} as const;
