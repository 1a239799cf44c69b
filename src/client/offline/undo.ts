import type { Move } from "../../rules/index.ts";
import { standing } from "./log.ts";
import type { OwnMove } from "./outbox.ts";
import { named } from "./players.ts";
import type { PlayedMove } from "./projection.ts";
import type { Queue } from "./queue.ts";
import { isOwn, type TakenBack } from "./saved-games.ts";
import { describeMove } from "./words.ts";

/** Takes back the very move that it names, and puts it back. `table` is the one on screen. */
export class Undo {
  readonly #queue: Queue;

  constructor(queue: Queue) {
    this.#queue = queue;
  }

  /**
   * The move to take back. At a club night that is the table's latest, unless this device has since
   * made one that belongs to no table, such as a correction.
   */
  next(table?: number): PlayedMove | undefined {
    const atTable = this.#standingAt(table).at(-1);
    const offTable = this.#standingAt(undefined).at(-1);
    const saved = this.#queue.saved.value;
    const isFromHere = offTable && (offTable.own || (saved && isOwn(saved, offTable.number)));
    return isFromHere && offTable.number > (atTable?.number ?? 0) ? offTable : atTable;
  }

  describe({ own, move, verdict }: PlayedMove): string {
    const { names, played } = this.#queue.current;
    const undone = verdict.undid && played.find(({ number }) => number === verdict.undid);
    return (
      own?.words ?? (undone ? `Took back: ${this.describe(undone)}` : describeMove(move, names))
    );
  }

  /** Throws if the rules refuse the undo. */
  wouldReopen(target: PlayedMove): boolean {
    const queue = this.#queue;
    if (queue.current.book.status === "IN_PROGRESS") return false;
    return queue.preview([this.undoOf(target)]).book.status === "IN_PROGRESS";
  }

  takeBack(target: PlayedMove | undefined): void {
    if (!target) throw new Error("There is nothing to undo.");
    const queue = this.#queue;
    const table = this.#tableOf(target);
    const latest = this.#standingAt(table).at(-1);
    const isUnchanged = target.own
      ? target.own.idempotencyKey === latest?.own?.idempotencyKey
      : target.number === latest?.number;
    if (!isUnchanged) throw new Error("The game has just moved on. Look at it, and try again.");

    const takenBack: TakenBack = {
      move: target.own?.move ?? named(target.move, queue.current.players),
      madeAt: target.madeAt,
      words: this.describe(target),
      table,
      movesLeft: this.#standingAt(table).length - 1,
    };
    const undo = this.undoOf(target);
    if (target.own && this.#isNeverSent(target.own)) {
      queue.preview([undo]);
      queue.games.outbox.remove(target.own);
      queue.say(`${undo.words}.`, { own: undo });
    } else queue.add([undo]);
    queue.games.saveTakenBack(queue.gameId, [...this.#takenBack, takenBack]);
  }

  /** Takes these back, in the order given, and plays others: all of that, or none. */
  replace(targets: readonly PlayedMove[], moves: readonly Move[]): void {
    const queue = this.#queue;
    const queued = targets.map((target) => this.undoOf(target));
    for (const move of moves) queued.push(queue.pinnedDown(move, queued));
    queue.add(queued);
  }

  /** An unsent move's number is only a guess, so its undo waits for the receipt to learn it. */
  undoOf(target: PlayedMove): OwnMove {
    const { own, number } = target;
    const undo = this.#queue.ownMove(
      { kind: "UNDO", table: this.#tableOf(target), moveNumber: own ? undefined : number },
      `Took back: ${this.describe(target)}`,
    );
    return { ...undo, undoes: own?.idempotencyKey };
  }

  /** What was last undone here, unless another move has taken its place. */
  lastTakenBack(table?: number): TakenBack | undefined {
    const last = this.#takenBack.at(-1);
    if (!last || (last.table && table && last.table !== table)) return undefined;
    return this.#standingAt(last.table).length === last.movesLeft ? last : undefined;
  }

  putBack({ move, words, madeAt }: TakenBack): void {
    const queue = this.#queue;
    queue.add([{ ...queue.ownMove(move, words), madeAt }]);
    queue.games.saveTakenBack(queue.gameId, this.#takenBack.slice(0, -1));
  }

  get #takenBack(): TakenBack[] {
    return this.#queue.saved.value?.takenBack ?? [];
  }

  get #isClubNight(): boolean {
    return Boolean(this.#queue.current.book.snapshot.tableVersions);
  }

  #tableOf({ verdict }: PlayedMove): number | undefined {
    return this.#isClubNight ? verdict.table : undefined;
  }

  #standingAt(table: number | undefined): PlayedMove[] {
    const { played } = this.#queue.current;
    return standing(
      this.#isClubNight ? played.filter(({ verdict }) => verdict.table === table) : played,
    );
  }

  /** A move in a batch that has been tried may have arrived, although its receipt has not. */
  #isNeverSent({ idempotencyKey }: OwnMove): boolean {
    const unsent = this.#queue.unsent.value;
    const place = unsent.findIndex((own) => own.idempotencyKey === idempotencyKey);
    return place > unsent.findLastIndex(({ endsBatch }) => endsBatch);
  }
}
