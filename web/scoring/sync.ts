import { batch, signal } from "@preact/signals";
import { type QueuedMove, Scorebook, toQueuedMove } from "rollbook/rules";
import { type Api, ApiError, hasCode } from "../api/client.ts";
import { type Game, type Receipt, submitMoves } from "../api/game.ts";
import { watchGame } from "../api/live.ts";
import { leagueWithId } from "../device/keys.ts";
import { type OwnMove, outbox, tableOf } from "./outbox.ts";
import { project } from "./projection.ts";
import { savedGame, saveGame } from "./saved-game.ts";

const MOVES_IN_BATCH = 1000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 8000;

/** Keeps one game in step with the server: sends the outbox, and takes in everyone else's moves. */
export class Sync {
  /** Why the server is not being heard, while it is not. */
  readonly trouble = signal<Error>();
  readonly #leagueId: string;
  readonly #gameId: string;
  #latest: Game | undefined;
  #isSending = false;
  #retry: number | undefined;
  #retryMs = FIRST_RETRY_MS;

  constructor(leagueId: string, gameId: string) {
    this.#leagueId = leagueId;
    this.#gameId = gameId;
    addEventListener("online", () => this.send());
  }

  get #api(): Api {
    return leagueWithId(this.#leagueId).api;
  }

  /** The moves on their way to the server. */
  unsent(): OwnMove[] {
    const acknowledged = savedGame(this.#gameId)?.acknowledged;
    return outbox
      .of(this.#gameId)
      .filter((own) => !own.setAside && !acknowledged?.includes(own.idempotencyKey));
  }

  /** Follows the game until the function that it returns is called. */
  watch(): () => void {
    return watchGame(this.#api, this.#gameId, {
      onGame: (game) => {
        if (game.version >= (this.#latest?.version ?? 0)) this.#latest = game;
        if (this.unsent().length === 0) this.trouble.value = undefined;
        void this.send();
      },
      onError: (error) => {
        this.trouble.value = error;
      },
    });
  }

  async send(): Promise<void> {
    if (this.#isSending) return;
    this.#isSending = true;
    clearTimeout(this.#retry);
    try {
      while (this.unsent().length > 0) await this.#sendBatch(MOVES_IN_BATCH);
      this.#retryMs = FIRST_RETRY_MS;
      // An update may include a move whose receipt is late or lost, and the move would show twice.
      // So updates wait until nothing is unsent; meanwhile each receipt brings the game with it.
      if (this.#latest) saveGame(this.#gameId, this.#latest);
      this.#latest = undefined;
    } catch (error) {
      this.trouble.value = error as Error;
      // Only a new link can help, and opening one sends again.
      if (hasCode(error, "UNAUTHENTICATED")) return;
      this.#retry = setTimeout(() => this.send(), this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    } finally {
      this.#isSending = false;
    }
  }

  /** Throws if it should be tried again later. */
  async #sendBatch(size: number): Promise<void> {
    const sent = this.#nextBatch(size);
    let receipt: Receipt;
    try {
      receipt = await submitMoves(this.#api, this.#gameId, this.#queued(sent));
    } catch (error) {
      // A revoked key says nothing of the moves: an earlier attempt may even have recorded them.
      if (!(error instanceof ApiError) || error.isPassing || error.code === "UNAUTHENTICATED")
        throw error;
      // The whole request was refused. Halving it finds the move to blame.
      if (sent.length > 1) return this.#sendBatch(Math.ceil(sent.length / 2));
      return this.#setAside(sent[0], error.message);
    }
    this.#acknowledge(sent.slice(0, receipt.accepted), receipt);
    const refused = sent[receipt.accepted];
    if (refused && receipt.refusal)
      this.#answer(refused, new ApiError(receipt.refusal), receipt.game);
  }

  /**
   * At a club night only a batch's first move names a version. If a batch that had arrived were sent
   * again with more moves, nothing would stop those from doubling what another phone entered since.
   */
  #nextBatch(size: number): OwnMove[] {
    const unsent = this.unsent().slice(0, size);
    if (!savedGame(this.#gameId)?.game.scorebook.snapshot.tableVersions) return unsent;
    const end = unsent.findIndex(({ endsBatch }) => endsBatch);
    if (end >= 0) return unsent.slice(0, end + 1);
    for (const last of unsent.slice(-1)) outbox.put({ ...last, endsBatch: true });
    return unsent;
  }

  #acknowledge(accepted: readonly OwnMove[], receipt: Receipt): void {
    const keys = new Set(accepted.map((own) => own.idempotencyKey));
    // Another tab may have sent the same moves, and had its receipt first.
    const moves = this.unsent().filter((own) => keys.has(own.idempotencyKey));
    const next = this.unsent().find((own) => !keys.has(own.idempotencyKey));
    const to = receipt.moves.at(-1)?.number;
    const store = (): void => {
      if (next && !receipt.refusal) this.#nameVersion(next, receipt);
      saveGame(this.#gameId, receipt.game, to && moves.length > 0 ? { moves, to } : undefined);
    };
    batch(() => {
      try {
        store();
      } catch {
        // Storage is full, perhaps of these very moves.
        accepted.forEach(outbox.remove);
        store();
      }
      accepted.forEach(outbox.remove);
      this.trouble.value = undefined;
    });
  }

  /** Lets the server refuse the next batch if anyone else has moved at its table meanwhile. */
  #nameVersion(next: OwnMove, { moves, game }: Receipt): void {
    const table = tableOf(next.move);
    if (!table || next.expectedVersion !== undefined) return;
    const changedAt = game.scorebook.snapshot.tableVersions?.[table - 1];
    const isOwnChange = moves.some(({ number }) => number === changedAt);
    const expectedVersion = isOwnChange ? changedAt : savedGame(this.#gameId)?.game.version;
    outbox.put({ ...next, expectedVersion });
  }

  #answer(refused: OwnMove, refusal: ApiError, game: Game): void {
    if (refusal.isPassing) throw refusal;
    if (refusal.code !== "STALE_VERSION") this.#setAside(refused, refusal.message);
    else if (isEarly(refused, game)) outbox.put({ ...refused, expectedVersion: undefined });
    else this.#setAside(refused, "Another device changed the game first.");
  }

  #queued(moves: readonly OwnMove[]): QueuedMove[] {
    const saved = savedGame(this.#gameId);
    const playerIds = saved ? project(saved, moves).players.map(({ id }) => id) : [];
    return moves.map(({ move, idempotencyKey, madeAt, expectedVersion }) =>
      toQueuedMove(move, playerIds, {
        idempotencyKey,
        expectedVersion,
        madeAt: new Date(madeAt).toISOString(),
      }),
    );
  }

  #setAside(refused: OwnMove | undefined, reason: string): void {
    const unsent = this.unsent();
    if (unsent[0]?.idempotencyKey === refused?.idempotencyKey) outbox.setAside(unsent, reason);
  }
}

/** An undo has reopened the round before this move's, so it only looks stale and can wait. */
function isEarly({ move, expectedVersion }: OwnMove, { scorebook }: Game): boolean {
  const book = Scorebook.resume(scorebook.setup, scorebook.snapshot);
  if (expectedVersion === undefined || !book.snapshot.tableVersions || !book.is("BUNCO"))
    return false;
  return "round" in move && (move.round ?? 0) > book.board().roundsPlayed + 1;
}
