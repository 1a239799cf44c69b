import { computed, signal } from "@preact/signals";
import { LogNeeded, type Move, Refusal, type Verdict, withNames } from "rollbook/rules";
import type { Player } from "../api/league.ts";
import { randomKey } from "../device/random.ts";
import { type OwnMove, outbox } from "./outbox.ts";
import { project } from "./projection.ts";
import { savedGame } from "./saved-game.ts";
import { Sync } from "./sync.ts";
import { describeMove, describeVerdict } from "./words.ts";

export interface Notice {
  text: string;
  isRefusal: boolean;
}

/** One game on this device. A move shows at once, and reaches the server when it can. */
export class Session {
  readonly leagueId: string;
  readonly gameId: string;
  readonly sync: Sync;
  /** What came of the last move made here. */
  readonly notice = signal<Notice>();
  readonly saved = computed(() => savedGame(this.gameId));
  readonly unsent = computed(() => this.sync.unsent());
  readonly setAside = computed(() => outbox.of(this.gameId).filter((own) => own.setAside));
  readonly projection = computed(
    () => this.saved.value && project(this.saved.value, this.unsent.value),
  );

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
      this.notice.value = { text: (error as Error).message, isRefusal: true };
    }
  }

  /** Plays what was set aside on the game as it now stands, as far as the rules allow. */
  playAgain(): void {
    for (const own of this.setAside.value) {
      try {
        this.#queue({ ...own, setAside: undefined });
      } catch (error) {
        outbox.put({ ...own, setAside: { reason: (error as Error).message } });
        return;
      }
    }
  }

  #queue(made: OwnMove): void {
    const saved = savedGame(this.gameId);
    if (!saved) throw new Error("The game has not loaded yet.");
    const unsent = this.sync.unsent();
    const madeAt = Math.max(made.madeAt, (unsent.at(-1)?.madeAt ?? 0) + 1);
    const { outcomes, names, book } = project(saved, [...unsent, { ...made, madeAt }]);
    const outcome = outcomes.at(-1);
    if (outcome instanceof Refusal) throw new Error(withNames(outcome.message, names));

    // With one table, every move can name the version that it follows. With several, other tables
    // take versions in between, so only the first can; the rest name their round, table and roller.
    const hasOneTable = !book.snapshot.tableVersions;
    const isFirstAtTable =
      unsent.length === 0 && ("table" in made.move || made.move.kind === "UNDO");
    const expectedVersion =
      hasOneTable || isFirstAtTable ? saved.game.version + unsent.length : undefined;
    outbox.put({ ...made, madeAt, expectedVersion });

    const verdict: Verdict = outcome instanceof LogNeeded ? {} : (outcome?.verdict ?? {});
    this.notice.value = {
      text: `${made.words}${describeVerdict(made.move, verdict, book.setup)}`,
      isRefusal: false,
    };
    void this.sync.send();
  }
}
