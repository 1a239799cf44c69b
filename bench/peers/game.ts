// What the peers share. Their Bunco is the bare minimum (no marks, results or undo, and no end),
// and a game is one row, so whatever error there is in the comparison is in their favour.
import { createHash } from "node:crypto";

/** As large as Rollbook's. */
export const POOL = { connectionString: process.env.DATABASE_URL, max: 10 };

export type Board = {
  version: number;
  round: number;
  roller: number;
  players: { name: string; points: number; wins: number }[];
};

export interface Roll {
  gameId: string;
  dice: number[];
  idempotencyKey: string;
}

export const typeDefs = `
  type Player { name: String!, points: Int!, wins: Int! }
  type Scoreboard { version: Int!, round: Int!, roller: Int!, players: [Player!]! }
  type RollPayload { scoreboard: Scoreboard! }
  input RollInput { gameId: ID!, dice: [Int!]!, idempotencyKey: String! }
  type Query { ok: Boolean }
  type Mutation { roll(input: RollInput!): RollPayload! }`;

export function hashOf(authorization = ""): string {
  return createHash("sha256").update(authorization.replace("Bearer ", "")).digest("hex");
}

export function play(board: Board, dice: number[]): Board {
  if (dice.length !== 3 || dice.some((die) => die < 1 || die > 6)) throw new Error("Bad dice.");
  const hits = dice.filter((die) => die === ((board.round - 1) % 6) + 1).length;
  const points = hits === 3 ? 21 : dice.every((die) => die === dice[0]) ? 5 : hits;
  const winsRound = (board.players[board.roller]?.points ?? 0) + points >= 21;
  return {
    version: board.version + 1,
    round: board.round + Number(winsRound),
    roller: points === 0 ? (board.roller + 1) % board.players.length : board.roller,
    players: board.players.map((player, seat) => {
      const isRoller = seat === board.roller;
      if (winsRound) return { ...player, points: 0, wins: player.wins + Number(isRoller) };
      return isRoller ? { ...player, points: player.points + points } : player;
    }),
  };
}
