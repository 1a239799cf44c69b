import { computed, signal } from "@preact/signals";
import { LogNeeded, type Move, Refusal, type Verdict, withNames } from "rollbook/rules";
import type { Player } from "../api/league.ts";
import { randomKey } from "../device/random.ts";
import { type OwnMove, outbox, tableOf } from "./outbox.ts";
import { project } from "./projection.ts";
import { makeRoom, type SavedGame, savedGame } from "./saved-game.ts";
import { Sync } from "./sync.ts";
import { describeMove, describeVerdict } from "./words.ts";

interface Notice {
  text: string;
  /** The move that it tells of; none if the move was refused. */
  idempotencyKey?: string;
}

/** One game on this device. A move shows at once, and reaches the server when it can. */
export class Session {
  readonly leagueId: string;
  readonly gameId: string;
  readonly sync: Sync;
  readonly #notice = signal<Notice>();
  readonly saved = computed(() => savedGame(this.gameId));
  readonly unsent = computed(() => this.sync.unsent());
  readonly setAside = computed(() => outbox.of(this.gameId).filter((own) => own.setAside));
  readonly projection = computed(
    () => this.saved.value && project(this.saved.value, this.unsent.value),
  );

  /** What came of the last move made here, until another device moves at that table. */
  readonly notice = computed(() => {
    const notice = this.#notice.value;
    const latest = this.unsent.value.at(-1) ?? this.saved.value?.trail.at(-1)?.moves.at(-1);
    return !notice?.idempotencyKey || notice.idempotencyKey === latest?.idempotencyKey
      ? notice
      : undefined;
  });

  constructor(leagueId: string, gameId: string) {
    this.leagueId = leagueId;
    this.gameId = gameId;
    this.sync = new Sync(leagueId, gameId);
  }

  /** Queues a move, or throws the reason that the rules refuse it. */
  play(move: Move, newcomer?: Player): void {
    const { leagueId, gameId } = this;
    const words = describeMove(move, this.projection.value?.names ?? [], newcomer);
    this.#queue({
      leagueId,
      gameId,
      idempotencyKey: randomKey(),
      madeAt: Date.now(),
      endsBatch: false,
      move,
      newcomer,
      words,
    });
  }

  /** Like `play`, for a control with no place of its own to show a refusal. */
  tryPlay(move: Move): void {
    try {
      this.play(move);
    } catch (error) {
      this.#notice.value = { text: (error as Error).message };
    }
  }

  /** Plays what was set aside on the game as it now stands, as far as the rules allow. */
  playAgain(): void {
    for (const own of this.setAside.value) {
      try {
        this.#queue({ ...own, endsBatch: false, setAside: undefined });
      } catch (error) {
        outbox.put({ ...own, setAside: { reason: (error as Error).message } });
        return;
      }
    }
  }

  #makeWayFor(move: Move): void {
    const { outcomes = [], blindUndo } = this.projection.value ?? {};
    if (blindUndo && move.kind !== "UNDO") throw new Error("Wait until the undo has been sent.");
    // Moves that wait for a later round would hold up the very move that finishes this one.
    const early = outcomes.findIndex(
      (outcome) => outcome instanceof Refusal && outcome.code === "ROUND_NOT_STARTED",
    );
    if (early >= 0) outbox.setAside(this.unsent.value.slice(early), "Its round had not started.");
  }

  #queue(made: OwnMove): void {
    const saved = savedGame(this.gameId);
    if (!saved) throw new Error("The game has not loaded yet.");
    this.#makeWayFor(made.move);
    const unsent = this.sync.unsent();
    const madeAt = Math.max(made.madeAt, (unsent.at(-1)?.madeAt ?? 0) + 1);
    const { outcomes, names, book } = project(saved, [...unsent, { ...made, madeAt }]);
    const outcome = outcomes.at(-1);
    if (outcome instanceof Refusal) throw new Error(withNames(outcome.message, names));

    const own = { ...made, madeAt, expectedVersion: versionBefore(made.move, saved, unsent) };
    try {
      outbox.put(own);
    } catch {
      makeRoom(this.gameId);
      outbox.put(own);
    }

    const verdict: Verdict = outcome instanceof LogNeeded ? {} : (outcome?.verdict ?? {});
    this.#notice.value = {
      text: `${made.words}${describeVerdict(made.move, verdict, book.setup)}`,
      idempotencyKey: made.idempotencyKey,
    };
    void this.sync.send();
  }
}

/**
 * With one table, every move can name the version that it follows. With several, other tables take
 * versions in between, so only the first at a table can. `Sync` gives one to the first of each batch.
 */
function versionBefore(
  move: Move,
  { game }: SavedGame,
  unsent: readonly OwnMove[],
): number | undefined {
  if (!game.scorebook.snapshot.tableVersions) return game.version + unsent.length;
  const isFirst = tableOf(move)
    ? unsent.every((own) => own.move.kind === "CORRECT_ROUND" || own.move.kind === "CORRECT_DATE")
    : unsent.length === 0 && move.kind === "UNDO";
  return isFirst ? game.version : undefined;
}
