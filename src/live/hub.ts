import type { Services } from "../core/context.ts";
import { isUnavailable } from "../database/errors.ts";
import { Listener } from "./listener.ts";
import type { Deliver, Subscriber } from "./subscriber.ts";
import { readPulses, watch } from "./watch.ts";

const SWEEP_MS = 1_000;
/** A game stays watched this long after its last subscriber, or their instance, is gone. */
const LEASE_SECONDS = 30;

interface Room {
  subscribers: Set<Subscriber>;
  isDelivering: boolean;
  isStale: boolean;
}

/**
 * The subscribers of one long-running instance. Moves made here and notifications from the database
 * wake it at once, and a sweep each second finds whatever those missed.
 */
export class Hub {
  readonly #services: Services;
  readonly #deliver: Deliver;
  readonly #listener: Listener;
  readonly #rooms = new Map<string, Room>();
  readonly #tasks = new Set<Promise<void>>();
  readonly #timer = setInterval(() => this.#sweep(), SWEEP_MS).unref();
  #isSweeping = false;

  constructor(services: Services, deliver: Deliver) {
    this.#services = services;
    this.#deliver = deliver;
    this.#listener = new Listener(services.database.pool, (gameId) => this.wake(gameId));
  }

  add(subscriber: Subscriber): void {
    const { gameId } = subscriber;
    let room = this.#rooms.get(gameId);
    if (!room) {
      room = { subscribers: new Set(), isDelivering: false, isStale: false };
      this.#rooms.set(gameId, room);
      this.#listener.keepListening();
      this.#renew(gameId);
    }
    room.subscribers.add(subscriber);
    // The game may have moved on since the subscriber's first answer was read.
    this.wake(gameId);
  }

  remove(subscriber: Subscriber): void {
    subscriber.hasEnded = true;
    const room = this.#rooms.get(subscriber.gameId);
    room?.subscribers.delete(subscriber);
    if (room?.subscribers.size === 0) this.#rooms.delete(subscriber.gameId);
  }

  /** One delivery runs at a time for a game, so versions arrive in order and a burst costs only two. */
  wake(gameId: string): void {
    const room = this.#rooms.get(gameId);
    if (!room) return;
    room.isStale = true;
    if (room.isDelivering) return;
    room.isDelivering = true;
    this.#inBackground(async () => {
      try {
        // The move's own answer goes out first.
        await new Promise(setImmediate);
        while (room.isStale) {
          room.isStale = false;
          await this.#deliver(gameId, [...room.subscribers]);
        }
      } finally {
        room.isDelivering = false;
      }
    });
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.#rooms.clear();
    this.#listener.stop();
    await Promise.all(this.#tasks);
  }

  #renew(gameId: string): void {
    this.#inBackground(async () => {
      await watch(this.#services.database.sql, gameId, LEASE_SECONDS);
      this.wake(gameId);
    });
  }

  #sweep(): void {
    if (this.#rooms.size === 0) this.#listener.stop();
    if (this.#rooms.size === 0 || this.#isSweeping) return;
    this.#listener.keepListening();
    this.#isSweeping = true;
    this.#inBackground(() => this.#findStale().finally(() => (this.#isSweeping = false)));
  }

  async #findStale(): Promise<void> {
    const found = await readPulses(this.#services.database.sql, [...this.#rooms.keys()]);
    const pulses = new Map(found.map((pulse) => [pulse.gameId, pulse]));
    for (const [gameId, { subscribers }] of this.#rooms) {
      const pulse = pulses.get(gameId);
      if (pulse && pulse.secondsWatched < LEASE_SECONDS / 2) this.#renew(gameId);
      if ([...subscribers].some(({ stamp }) => stamp !== pulse?.stamp)) this.wake(gameId);
    }
  }

  /** What fails here is tried again by the next sweep. */
  #inBackground(work: () => Promise<void>): void {
    const task = work()
      .catch((error: Error) => {
        if (isUnavailable(error)) return;
        this.#services.log("error", "A live update failed", { cause: error.stack });
      })
      .finally(() => this.#tasks.delete(task));
    this.#tasks.add(task);
  }
}
