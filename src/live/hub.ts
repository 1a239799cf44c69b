import type { Services, Topic } from "../core/context.ts";
import { isUnavailable } from "../database/errors.ts";
import { Listener } from "./listener.ts";
import { hasSeen } from "./revisions.ts";
import { type Deliver, nameOf, type Subscriber } from "./subscriber.ts";
import { readWatched, watch } from "./watch.ts";

const SWEEP_MS = 1_000;
/** A topic stays watched this long after its last subscriber, or their instance, is gone. */
const LEASE_SECONDS = 30;
/** A renewal also checks the subscribers' keys, so each instance makes its own, whoever else does. */
const RENEW_MS = 15_000;

/** Subscribers to one topic who are brought up to date together. */
interface Group {
  subscribers: Set<Subscriber>;
  isDelivering: boolean;
  isStale: boolean;
}

/** A topic's subscribers. Anyone may watch a public league, and must not delay those with a key. */
interface Room {
  topic: Topic;
  groups: [withKey: Group, withoutKey: Group];
  isRenewing: boolean;
  renewedAt: number;
}

function newGroup(): Group {
  return { subscribers: new Set(), isDelivering: false, isStale: false };
}

function groupFor({ groups }: Room, { credential }: Subscriber): Group {
  return groups[credential === undefined ? 1 : 0];
}

/**
 * The subscribers of one long-running instance. Changes made here and notifications from the database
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
    this.#listener = new Listener(services.database.pool, (topic) => this.wake(topic));
  }

  add(subscriber: Subscriber): void {
    const { topic } = subscriber;
    let room = this.#rooms.get(nameOf(topic));
    if (!room) {
      room = { topic, groups: [newGroup(), newGroup()], isRenewing: false, renewedAt: 0 };
      this.#rooms.set(nameOf(topic), room);
      this.#listener.keepListening();
      this.#renew(room);
    }
    groupFor(room, subscriber).subscribers.add(subscriber);
    // The topic may have moved on since the subscriber's first answer was read.
    this.wake(topic);
  }

  remove(subscriber: Subscriber): void {
    subscriber.hasEnded = true;
    const room = this.#rooms.get(nameOf(subscriber.topic));
    if (!room) return;
    groupFor(room, subscriber).subscribers.delete(subscriber);
    const isEmpty = room.groups.every(({ subscribers }) => subscribers.size === 0);
    if (isEmpty) this.#rooms.delete(nameOf(room.topic));
  }

  /** Brings the topic's subscribers up to date, in the background. */
  wake(topic: Topic): void {
    for (const group of this.#rooms.get(nameOf(topic))?.groups ?? []) this.#refresh(topic, group);
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    this.#rooms.clear();
    this.#listener.stop();
    await Promise.all(this.#tasks);
  }

  /** One delivery runs at a time for a group, so messages arrive in order and a burst costs only two. */
  #refresh(topic: Topic, group: Group): void {
    group.isStale = true;
    if (group.isDelivering || group.subscribers.size === 0) return;
    group.isDelivering = true;
    this.#inBackground(async () => {
      try {
        while (group.isStale) {
          // The write's own answer goes out first.
          await new Promise(setImmediate);
          group.isStale = false;
          const { hasMore } = await this.#deliver(topic, [...group.subscribers]);
          group.isStale ||= hasMore;
        }
      } finally {
        group.isDelivering = false;
      }
    });
  }

  /** This may wait behind an import, and then must not take another connection each second. */
  #renew(room: Room): void {
    if (room.isRenewing) return;
    room.isRenewing = true;
    this.#inBackground(async () => {
      try {
        await watch(this.#services.database.sql, room.topic, LEASE_SECONDS);
        room.renewedAt = Date.now();
        this.wake(room.topic);
      } finally {
        room.isRenewing = false;
      }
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
    const topics = [...this.#rooms.values()].map(({ topic }) => topic);
    const found = await readWatched(this.#services.database.sql, topics);
    const byName = new Map(found.map((topic) => [nameOf(topic), topic]));
    for (const [name, room] of this.#rooms) {
      const now = byName.get(name);
      const isDue = Date.now() - room.renewedAt >= RENEW_MS;
      if (now && (isDue || now.secondsLeft < LEASE_SECONDS / 2)) this.#renew(room);
      const isStale = (subscriber: Subscriber): boolean => !hasSeen(subscriber, now?.revision);
      for (const group of room.groups) {
        if ([...group.subscribers].some(isStale)) this.#refresh(room.topic, group);
      }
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
