import { exchangePlayers, type Move } from "./moves.ts";

/** Each kind of move, under the name of the mutation that sends it. */
export const moveKinds = {
  submitRoll: "ROLL",
  keepDice: "KEEP",
  bankTurn: "BANK",
  piggyback: "PIGGYBACK",
  enterTurnTotal: "TURN_TOTAL",
  closeTable: "CLOSE_TABLE",
  enterTableTotals: "TABLE_TOTALS",
  reseatPlayers: "RESEAT",
  joinGame: "JOIN",
  leaveGame: "LEAVE",
  undoMove: "UNDO",
  correctRound: "CORRECT_ROUND",
  correctTurn: "CORRECT_TURN",
  correctFuzzyDie: "CORRECT_FUZZY_DIE",
  correctDate: "CORRECT_DATE",
  enterBuncoCards: "BUNCO_CARDS",
  enterFarkleCards: "FARKLE_CARDS",
  endGameEarly: "END_EARLY",
  abandonGame: "ABANDON",
} as const satisfies Record<string, Move["kind"]>;

export type MoveName = keyof typeof moveKinds;

export interface Envelope {
  idempotencyKey: string;
  /** An ISO 8601 instant. */
  madeAt?: string;
  expectedVersion?: number;
}

export type QueuedMove = { [Name in MoveName]?: Envelope & Record<string, unknown> };

/** Writes a move as an entry of `submitMoves`, with ids in place of the players' numbers. */
export function toQueuedMove(
  { kind, ...move }: Move,
  playerIds: readonly string[],
  envelope: Envelope,
): QueuedMove {
  const name = (Object.keys(moveKinds) as MoveName[]).find(
    (name) => moveKinds[name] === kind,
  ) as MoveName;
  const fields: object = exchangePlayers(
    move,
    "player",
    "playerId",
    (player: number) => playerIds[player],
  );
  return { [name]: { ...fields, ...envelope } };
}
