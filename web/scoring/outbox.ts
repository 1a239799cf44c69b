import { batch } from "@preact/signals";
import type { Move } from "rollbook/rules";
import type { Player } from "../api/league.ts";
import { Shelf } from "../device/storage.ts";

/** A move made on this device. */
export interface OwnMove {
  leagueId: string;
  gameId: string;
  idempotencyKey: string;
  /** In milliseconds since 1970. It also orders the queue. */
  madeAt: number;
  expectedVersion?: number;
  /**
   * It was the last of a batch that may have arrived, so later moves go in another. It is stored even
   * while false, so that sending needs no more room when storage is full.
   */
  endsBatch: boolean;
  move: Move;
  /** A latecomer, whom the server's copy of the game does not have yet. */
  newcomer?: Player;
  /** The move in words, for the list of what is unsent. */
  words: string;
  /** Set once it, or a move before it, is refused. It then waits for the scorekeeper. */
  setAside?: { reason?: string };
}

const shelf = new Shelf<OwnMove>("move");

/** The moves that the server has not acknowledged, oldest first. */
export const outbox = {
  all(): OwnMove[] {
    return shelf.all().sort((a, b) => a.madeAt - b.madeAt);
  },
  of(gameId: string): OwnMove[] {
    return outbox.all().filter((own) => own.gameId === gameId);
  },
  put(own: OwnMove): void {
    shelf.set(own.idempotencyKey, own);
  },
  /** The moves after a refused one were made on a game that never came to be, so they wait too. */
  setAside([refused, ...later]: readonly OwnMove[], reason: string): void {
    batch(() => {
      for (const own of later.toReversed()) outbox.put({ ...own, setAside: {} });
      if (refused) outbox.put({ ...refused, setAside: { reason } });
    });
  },
  remove(own: OwnMove): void {
    shelf.delete(own.idempotencyKey);
  },
};

export function tableOf(move: Move | undefined): number | undefined {
  return move && "table" in move ? move.table : undefined;
}
