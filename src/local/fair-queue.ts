import type { Account } from "../http/admission.ts";

/** How many of an account's jobs may be under way at once. */
const AT_ONCE_WITH_KEY = 10;
const AT_ONCE_WITHOUT_KEY = 2;
/** A job that takes this long is waiting for the database, and no longer holds back the next. */
const SLOW_JOB_MS = 1_000;
/** An account that keeps the event loop for this long rests for as long, so others' work can finish. */
const LONG_TURN_MS = 20;

/** One function for each of a connection's waiting jobs, which drops that job. */
export type Drops = Set<(reason: Error) => void>;

interface Lane {
  name: string;
  /** Each function starts a job. The oldest is first. */
  waiting: Set<() => void>;
  running: number;
  mostRunning: number;
  isResting: boolean;
}

/**
 * Shares the one thread between accounts. Each has a lane, the lanes take turns, and only one job
 * starts in each turn of the event loop, so nobody waits behind another account's backlog.
 */
export class FairQueue {
  /** The lane that has waited longest for a turn is first. */
  readonly #lanes = new Map<string, Lane>();
  #isTurnScheduled = false;
  #lastTurn?: { lane: Lane; began: number };

  /** While the job waits, `drops` holds a function that drops it, and its memory with it. */
  async run<Result>(account: Account, job: () => Promise<Result>, drops?: Drops): Promise<Result> {
    const lane = this.#laneOf(account);
    await this.#waitIn(lane, drops);
    let slow: NodeJS.Timeout | undefined;
    const makeRoom = (): void => {
      if (!slow) return;
      clearTimeout(slow);
      slow = undefined;
      lane.running--;
      this.#scheduleTurn();
    };
    slow = setTimeout(makeRoom, SLOW_JOB_MS);
    try {
      return await job();
    } finally {
      makeRoom();
    }
  }

  #laneOf({ name, hasKey }: Account): Lane {
    const lane = this.#lanes.get(name) ?? {
      name,
      waiting: new Set(),
      running: 0,
      mostRunning: hasKey ? AT_ONCE_WITH_KEY : AT_ONCE_WITHOUT_KEY,
      isResting: false,
    };
    this.#lanes.set(name, lane);
    return lane;
  }

  #waitIn(lane: Lane, drops: Drops | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const start = (): void => {
        drops?.delete(drop);
        resolve();
      };
      const drop = (reason: Error): void => {
        lane.waiting.delete(start);
        reject(reason);
      };
      drops?.add(drop);
      lane.waiting.add(start);
      this.#scheduleTurn();
    });
  }

  #scheduleTurn(): void {
    if (this.#isTurnScheduled) return;
    this.#isTurnScheduled = true;
    setImmediate(this.#takeTurn);
  }

  readonly #takeTurn = (): void => {
    this.#isTurnScheduled = false;
    const now = performance.now();
    if (this.#lastTurn && now - this.#lastTurn.began >= LONG_TURN_MS)
      this.#rest(this.#lastTurn.lane);
    const lane = this.#startNext();
    this.#lastTurn = lane && { lane, began: now };
    if (lane) this.#scheduleTurn();
  };

  /** Gives the lane whose job it started. */
  #startNext(): Lane | undefined {
    for (const lane of this.#lanes.values()) {
      if (lane.isResting || lane.running === lane.mostRunning) continue;
      const [start] = lane.waiting;
      if (start || lane.running === 0) this.#lanes.delete(lane.name);
      if (!start) continue;
      this.#lanes.set(lane.name, lane);
      lane.waiting.delete(start);
      lane.running++;
      start();
      return lane;
    }
    return undefined;
  }

  #rest(lane: Lane): void {
    lane.isResting = true;
    setTimeout(() => {
      lane.isResting = false;
      this.#scheduleTurn();
    }, LONG_TURN_MS);
  }
}
