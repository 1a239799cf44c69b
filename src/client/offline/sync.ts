import { batch, signal } from "@preact/signals-core";
import { ApiError, hasCode, isFinal, type Refused } from "../errors.ts";
import { pauseAfter } from "../retries.ts";
import type { Options, Rollbook } from "../rollbook.ts";
import { onWindow } from "../window.ts";
import { afterReceipt, asSent, type Batch, nextBatch } from "./batch.ts";
import { type Game, type GameUpdate, type Receipt, submitMoves } from "./calls.ts";
import { asRefused, type Logged } from "./clash.ts";
import { GameLog } from "./log.ts";
import { type OwnMove, withoutUndone } from "./outbox.ts";
import { hasMerge, isOwn, type SavedGame, type SavedGames } from "./saved-games.ts";
import { watchGame } from "./watch.ts";

const RESTORED = { code: "STALE_VERSION", message: "The game was restored to an earlier state." };

/** One game, where it is kept, and the way to its server. */
export interface GameContext {
  leagueId: string;
  gameId: string;
  games: SavedGames;
  /** Asked at each call, since the key can change. It must not retry by itself. */
  client(): Rollbook;
  /** Aborted once nothing more is to be sent. */
  closed: AbortSignal;
}

/** Keeps one game in step with the server: sends the outbox, and takes in everyone else's moves. */
export class Sync {
  /** Why the server is not being heard, while it is not. */
  readonly trouble = signal<Error>();
  readonly log: GameLog;
  readonly #gameId: string;
  readonly #games: SavedGames;
  readonly #client: () => Rollbook;
  readonly #closed: AbortSignal;
  readonly #onDoubles: (count: number) => void;
  #latest: Game | undefined;
  #isSending = false;
  #attempt = Promise.resolve();
  #retry: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;

  /** `onDoubles` hears of unsent moves that were dropped because another device had entered them. */
  constructor({ gameId, games, client, closed }: GameContext, onDoubles: (count: number) => void) {
    this.log = new GameLog(games, gameId);
    this.#gameId = gameId;
    this.#games = games;
    this.#client = client;
    this.#closed = closed;
    this.#onDoubles = onDoubles;
    onWindow(["online"], () => this.send(), closed);
  }

  get #saved(): SavedGame | undefined {
    return this.#games.get(this.#gameId);
  }

  /** The moves on their way to the server. */
  unsent(): OwnMove[] {
    const acknowledged = this.#saved?.acknowledged;
    return this.#games.outbox
      .of(this.#gameId)
      .filter((own) => !own.setAside && !acknowledged?.includes(own.idempotencyKey));
  }

  logged(saved: SavedGame): Logged {
    const { game } = saved;
    const entries = this.log.replayTo(game)?.entries ?? [];
    return { game, entries, isOwn: (number) => isOwn(saved, number) };
  }

  /** Follows the game, or one table of it, until the function that it returns is called. */
  watch(onlyTable?: number): () => void {
    return watchGame(this.#client, this.#gameId, {
      onlyTable,
      onGame: (game) => this.receive(game),
      knownVersion: () => this.#saved?.game.version ?? 0,
      onRestored: (game) => this.#goBackTo(game),
      onError: (error) => {
        this.trouble.value = error;
      },
    });
  }

  receive(update: GameUpdate): void {
    this.log.add(update.moves.nodes, update.scorebook.playerIds);
    if (update.version >= (this.#latest?.version ?? 0)) this.#latest = update;
    void this.send();
  }

  /** Unsent moves were made on a game that is no more, so they wait for the scorekeeper. */
  #goBackTo(game: Game): void {
    batch(() => {
      this.#latest = undefined;
      this.log.forget();
      this.#games.forget(this.#gameId);
      this.#games.save(this.#gameId, game);
      const [first] = this.unsent();
      if (first) this.setAside(first, RESTORED);
    });
  }

  /** An attempt that is under way also takes what was added since, so it is joined. */
  send(): Promise<void> {
    if (!this.#isSending) this.#attempt = this.#sendAll();
    return this.#attempt;
  }

  async #sendAll(): Promise<void> {
    this.#isSending = true;
    this.#cancelRetry();
    let triedKey: Options["key"];
    try {
      triedKey = this.#client().options.key;
      while (!this.#closed.aborted) {
        const saved = this.#saved;
        if (saved && this.unsent().length > 0) await this.#sendBatch(saved);
        else if (this.#latest) await this.#takeUpdate(this.#latest);
        else break;
      }
      this.#failures = 0;
    } catch (error) {
      this.trouble.value = error as Error;
      // A key that was refused stays so, while a function may give a fresh token.
      const needsNewKey =
        hasCode(error, "UNAUTHENTICATED") &&
        typeof triedKey !== "function" &&
        triedKey === this.#client().options.key;
      if (needsNewKey || this.#closed.aborted) return;
      this.#retry = setTimeout(() => this.send(), pauseAfter(++this.#failures));
      this.#closed.addEventListener("abort", this.#cancelRetry);
    } finally {
      this.#isSending = false;
    }
  }

  readonly #cancelRetry = (): void => {
    clearTimeout(this.#retry);
    this.#closed.removeEventListener("abort", this.#cancelRetry);
  };

  /** Sets aside an unsent move that the server is known not to have, and those after it. */
  setAside(refused: OwnMove, refusal: Refused): void {
    const unsent = this.unsent();
    const place = unsent.findIndex((own) => own.idempotencyKey === refused.idempotencyKey);
    const saved = this.#saved;
    if (place < 0 || !saved) return;
    const moves = unsent.slice(place);
    const left = withoutUndone(moves).map((own) => ({ ...own, endsBatch: false }));
    const wasUndone = left[0]?.idempotencyKey !== refused.idempotencyKey;
    batch(() => {
      this.#rewrite(moves, wasUndone ? left : asRefused(left, refusal, this.logged(saved)));
      this.#games.outbox.remove(...without(moves, left));
    });
  }

  /**
   * An update may include a move whose receipt is late or lost, and the move would show twice. So
   * updates wait until nothing is unsent; meanwhile each receipt brings the game with it.
   */
  async #takeUpdate(game: Game): Promise<void> {
    // A game that is new here can be scored on at once, while its log is read.
    if (!this.#saved) this.#games.save(this.#gameId, game);
    await this.log.catchUp(this.#client(), game);
    if (this.unsent().length > 0) return;
    if (this.#latest === game) this.#latest = undefined;
    this.#games.save(this.#gameId, game);
    this.trouble.value = undefined;
  }

  /** Throws if it should be tried again later. */
  async #sendBatch(saved: SavedGame, size?: number): Promise<void> {
    const whole = nextBatch(this.unsent(), saved.game);
    const [first] = whole;
    if (!first) return;
    for (const last of whole.slice(-1)) this.#games.outbox.put({ ...last, endsBatch: true });
    const sent = {
      moves: whole.slice(0, size),
      since: first.expectedVersion ?? saved.game.version,
    };

    let receipt: Receipt;
    try {
      receipt = await submitMoves(this.#client(), this.#gameId, asSent(sent, saved.game));
    } catch (error) {
      // A revoked key says nothing of the moves: an earlier attempt may even have recorded them.
      if (!isFinal(error) || error.code === "UNAUTHENTICATED") throw error;
      if (this.#hasMovedOn(saved, sent)) return;
      // The whole request was refused. Halving it finds the move to blame.
      if (sent.moves.length > 1) return this.#sendBatch(saved, Math.ceil(sent.moves.length / 2));
      return this.setAside(first, error);
    }

    // The batch may have named a player who is no more, so it goes again with the one who is.
    if (hasMerge(saved.game, receipt.game)) {
      return this.#games.save(this.#gameId, withPlayersOf(receipt.game, saved.game));
    }

    const accepted = receipt.moves.flatMap(({ number }, index) => {
      const own = sent.moves[index];
      return own ? { ...own.move, number, madeAt: new Date(own.madeAt).toISOString() } : [];
    });
    this.log.add(accepted, receipt.game.scorebook.playerIds);
    await this.log.catchUp(this.#client(), receipt.game);
    if (this.#hasMovedOn(saved, sent)) return;
    this.#settle(sent, receipt);
    const refusal = receipt.refusal && new ApiError(receipt.refusal);
    if (refusal?.isTemporary && this.unsent().length > 0) throw refusal;
  }

  /** Another tab may have sent the same batch, and had its answer first. */
  #hasMovedOn({ game }: SavedGame, { moves }: Batch): boolean {
    return (
      this.#saved?.game.version !== game.version ||
      this.unsent()[0]?.idempotencyKey !== moves[0]?.idempotencyKey
    );
  }

  #settle(sent: Batch, receipt: Receipt): void {
    const { game } = receipt;
    const unsent = this.unsent();
    const numbers = receipt.moves.map(({ number }) => number);
    const { left, doubles } = afterReceipt(unsent, sent, receipt, {
      game,
      entries: this.log.replayTo(game)?.entries ?? [],
      isOwn: (number) => numbers.includes(number),
    });
    const gone = without(unsent, left);
    const store = (): void => {
      this.#rewrite(unsent, left);
      const acknowledged = gone.map(({ idempotencyKey }) => idempotencyKey);
      this.#games.save(this.#gameId, game, { acknowledged, numbers });
    };
    batch(() => {
      try {
        store();
      } catch {
        // Storage is full, perhaps of these very moves.
        this.#games.outbox.remove(...gone);
        store();
      }
      this.#games.outbox.remove(...gone);
      this.trouble.value = undefined;
      if (doubles > 0) this.#onDoubles(doubles);
    });
  }

  /** Stores the moves that changed. The last goes first, so no tab sends one that should wait. */
  #rewrite(before: readonly OwnMove[], after: readonly OwnMove[]): void {
    const unchanged = new Set(before.map((own) => JSON.stringify(own)));
    for (const own of after.toReversed()) {
      if (!unchanged.has(JSON.stringify(own))) this.#games.saveMove(own);
    }
  }
}

function withPlayersOf({ scorebook, scorecards }: Game, game: Game): Game {
  const playerIds = scorebook.playerIds.slice(0, game.scorebook.playerIds.length);
  return { ...game, scorebook: { ...game.scorebook, playerIds }, scorecards };
}

function without(moves: readonly OwnMove[], others: readonly OwnMove[]): OwnMove[] {
  const keys = new Set(others.map(({ idempotencyKey }) => idempotencyKey));
  return moves.filter(({ idempotencyKey }) => !keys.has(idempotencyKey));
}
