import { batch, computed, type ReadonlySignal, signal } from "@preact/signals-core";
import { LogNeeded, type Move, Refusal } from "../../rules/index.ts";
import { newIdempotencyKey } from "../retries.ts";
import type { Clock } from "./clock.ts";
import { LOG_MISSING } from "./log.ts";
import type { OwnMove } from "./outbox.ts";
import { type NamedMove, named, type Player } from "./players.ts";
import { type PlayedMove, type Projection, project } from "./projection.ts";
import type { SavedGames } from "./saved-games.ts";
import { type GameContext, Sync } from "./sync.ts";
import { describeMove } from "./words.ts";

const TOO_EARLY = { code: "ROUND_NOT_STARTED", message: "Its round had not started." };

/** What a move may leave out, for the rules to fill in. */
const IMPLIED: { [Kind in Move["kind"]]?: ("player" | "table" | "round")[] } = {
  ROLL: ["player", "table", "round"],
  KEEP: ["player"],
  BANK: ["player"],
  PIGGYBACK: ["player"],
  TURN_TOTAL: ["player"],
  CLOSE_TABLE: ["round"],
  TABLE_TOTALS: ["table", "round"],
  RESEAT: ["round"],
};

/** What came of the last thing done on this device. */
export interface Notice {
  /** In an English sentence. */
  text: string;
  /** Set if it was refused. */
  error?: Error;
  /** The move that it tells of. */
  own?: OwnMove;
  /** That move with its verdict, if it was played. */
  played?: PlayedMove;
  /** The server's version at the time. */
  version?: number;
}

/** One game's unsent moves, and what they lead to. A move joins them only if the rules allow it. */
export class Queue {
  readonly leagueId: string;
  readonly gameId: string;
  readonly games: SavedGames;
  readonly sync: Sync;
  readonly #clock: Clock;
  readonly notice = signal<Notice>();
  readonly saved = computed(() => this.games.get(this.gameId));
  readonly unsent = computed(() => this.sync.unsent());
  readonly log = computed(() => this.saved.value && this.sync.log.replayTo(this.saved.value.game));
  readonly projection: ReadonlySignal<Projection | undefined> = computed(
    () => this.saved.value && project(this.saved.value.game, this.log.value, this.unsent.value),
  );

  constructor(context: GameContext, clock: Clock) {
    this.leagueId = context.leagueId;
    this.gameId = context.gameId;
    this.games = context.games;
    this.#clock = clock;
    this.sync = new Sync(context, (count) => {
      const which = count === 1 ? "one" : count;
      this.say(`Another device had already entered ${which} of these moves.`);
    });
  }

  /** The projection, for what cannot be done before the game has loaded. */
  get current(): Projection {
    const projection = this.projection.value;
    if (!projection) throw new Error("The game has not loaded yet.");
    return projection;
  }

  say(text: string, about?: Pick<Notice, "own" | "played">): void {
    this.notice.value = { text, ...about, version: this.saved.value?.game.version };
  }

  ownMove(move: NamedMove, words: string): OwnMove {
    return {
      format: 2,
      leagueId: this.leagueId,
      gameId: this.gameId,
      idempotencyKey: newIdempotencyKey(),
      madeAt: this.#clock.now(),
      move,
      words,
      endsBatch: false,
    };
  }

  /**
   * A move that waits must say whose it is and where, or it could count for whoever is up by then,
   * and would not be known for another device's. It is to follow the moves in `earlier`.
   */
  pinnedDown(move: Move, earlier: readonly OwnMove[], newcomer?: Player): OwnMove {
    const { book, players, names } = this.current;
    const everyone = newcomer ? [...players, newcomer] : players;
    const own = (made: Move): OwnMove =>
      this.ownMove(named(made, everyone), describeMove(made, names, newcomer));
    const given: { kind: string; player?: number; table?: number; round?: number } = move;
    const missing = (IMPLIED[move.kind] ?? []).filter(
      (field) => given[field] === undefined && (field === "player" || book.is("BUNCO")),
    );
    if (missing.length === 0) return own(move);
    const verdict = this.preview([...earlier, own(move)]).played.at(-1)?.verdict;
    return own({
      ...move,
      ...Object.fromEntries(missing.map((field) => [field, verdict?.[field]])),
    });
  }

  /** The game after these moves too. Throws if the rules refuse one, or cannot tell yet. */
  preview(moves: readonly OwnMove[]): Projection {
    const { game } = this.saved.value ?? {};
    if (!game) throw new Error("The game has not loaded yet.");
    const after = project(game, this.log.value, [...this.unsent.value, ...moves]);
    if (after.outcomes.some((outcome) => outcome instanceof LogNeeded))
      throw new Error(LOG_MISSING);
    const refusal = after.outcomes.slice(-moves.length).find((each) => each instanceof Refusal);
    if (!refusal) return after;
    throw refusal.withNames(after.names);
  }

  /** Queues all of these moves, or none if the rules refuse one or the storage is full. */
  add(moves: readonly OwnMove[]): void {
    this.#setAsideEarlyMoves();
    let latest = this.unsent.value.at(-1)?.madeAt ?? 0;
    const queued = moves.map((own) => {
      latest = Math.max(own.madeAt, latest + 1);
      return {
        ...own,
        madeAt: latest,
        endsBatch: false,
        skipsVersion: undefined,
        setAside: undefined,
      };
    });
    const { played } = this.preview(queued);
    batch(() => {
      this.games.saveMoves(queued);
      for (const last of played.slice(-1))
        this.say(`${last.own?.words}.`, { own: last.own, played: last });
    });
    void this.sync.send();
  }

  /** Moves that wait for a later round would hold up the very move that finishes this one. */
  #setAsideEarlyMoves(): void {
    const place = this.current.outcomes.findIndex(
      (outcome) => outcome instanceof Refusal && outcome.code === TOO_EARLY.code,
    );
    const early = this.unsent.value[place];
    if (early) this.sync.setAside(early, TOO_EARLY);
  }
}
