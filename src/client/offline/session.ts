import { computed, effect } from "@preact/signals-core";
import type { Move } from "../../rules/index.ts";
import type { Game } from "./calls.ts";
import type { Clock } from "./clock.ts";
import { type OwnMove, tableOf } from "./outbox.ts";
import type { Player } from "./players.ts";
import type { Projection } from "./projection.ts";
import { type Notice, Queue } from "./queue.ts";
import { isOwn } from "./saved-games.ts";
import { SetAside } from "./set-aside.ts";
import type { GameContext } from "./sync.ts";
import { Undo } from "./undo.ts";

export interface WatchOptions {
  /** Called soon, and again whenever anything that the session shows has changed. */
  onChange?(): void;
  /** At a club night, asks to hear at once only of what bears on this table. */
  onlyTable?: number;
}

/** One game on this device. A move shows at once, and reaches the server when it can. */
export class GameSession {
  readonly leagueId: string;
  readonly gameId: string;
  readonly undo: Undo;
  readonly setAside: SetAside;
  readonly #context: GameContext;
  readonly #queue: Queue;
  readonly #clock: Clock;

  readonly #notice = computed(() => {
    const notice = this.#queue.notice.value;
    const saved = this.#queue.saved.value;
    if (!saved || notice?.version === undefined) return notice;
    const table =
      notice.own && saved.game.scorebook.snapshot.tableVersions && tableOf(notice.own.move);
    const isOvertaken = this.#queue.log.value?.entries
      .slice(notice.version)
      .some(({ number, verdict }) => !isOwn(saved, number) && (!table || verdict.table === table));
    const isSetAside = this.setAside.comparison.moves.some(
      ({ own }) => own.idempotencyKey === notice.own?.idempotencyKey,
    );
    return isOvertaken || isSetAside ? undefined : notice;
  });

  constructor(context: GameContext, clock: Clock) {
    this.leagueId = context.leagueId;
    this.gameId = context.gameId;
    this.#context = context;
    this.#clock = clock;
    this.#queue = new Queue(context, clock);
    this.undo = new Undo(this.#queue);
    this.setAside = new SetAside(this.#queue, this.undo);
  }

  /** The game with the unsent moves played on it. Undefined until this device has first read it. */
  get projection(): Projection | undefined {
    return this.#queue.projection.value;
  }

  /** The server's latest word on the game. */
  get saved(): Game | undefined {
    return this.#queue.saved.value?.game;
  }

  /** The moves on their way to the server, oldest first. */
  get unsent(): OwnMove[] {
    return this.#queue.unsent.value;
  }

  /** Why the server is not being heard, while it is not. */
  get trouble(): Error | undefined {
    return this.#queue.sync.trouble.value;
  }

  /** What came of the last move made here, until another device moves at that table. */
  get notice(): Notice | undefined {
    return this.#notice.value;
  }

  /** Loads the game and follows it, until the function that it returns is called. */
  watch({ onChange, onlyTable }: WatchOptions = {}): () => void {
    const stopFollowing = this.#queue.sync.watch(onlyTable);
    const stopTelling = onChange && this.#tell(onChange);
    const { closed } = this.#context;
    function stop(): void {
      closed.removeEventListener("abort", stop);
      stopFollowing();
      stopTelling?.();
    }
    if (closed.aborted) stop();
    else closed.addEventListener("abort", stop);
    return stop;
  }

  /** Stores a move and sends it when it can, or throws the reason that the rules refuse it. */
  play(move: Move, newcomer?: Player): void {
    if (move.kind === "UNDO") {
      const { table, moveNumber } = move;
      const meant = this.projection?.played.find(({ number }) => number === moveNumber);
      this.undo.takeBack(moveNumber === undefined ? this.undo.next(table) : meant);
      return;
    }
    const queue = this.#queue;
    queue.add([queue.pinnedDown(move, [], newcomer)]);
    if (queue.saved.value?.takenBack?.length) queue.games.saveTakenBack(this.gameId, []);
  }

  /** Like `play`, for a control with no place of its own to show a refusal. */
  tryPlay(move: Move): void {
    this.attempt(() => this.play(move));
  }

  /** Does something, and makes a notice of whatever it throws. */
  attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#queue.notice.value = { text: (error as Error).message, error: error as Error };
    }
  }

  /** Tries now to send what is unsent. A failure becomes `trouble`. */
  send(): Promise<void> {
    return this.#queue.sync.send();
  }

  /** The time that moves are given, in milliseconds since 1970. */
  now(): number {
    return this.#clock.now();
  }

  /** Sets `now` by the server's clock, so that all devices agree on when a timed round ends. */
  checkClock(): Promise<void> {
    return this.#clock.check(this.#context.client());
  }

  /** The listener runs after a change and not within it, so what it throws cannot cut a write short. */
  #tell(onChange: () => void): () => void {
    let isDue = false;
    const stop = effect(() => {
      void [this.projection, this.unsent, this.trouble, this.notice, this.setAside.left];
      if (isDue) return;
      isDue = true;
      queueMicrotask(() => {
        if (!isDue) return;
        isDue = false;
        onChange();
      });
    });
    return () => {
      isDue = false;
      stop();
    };
  }
}
