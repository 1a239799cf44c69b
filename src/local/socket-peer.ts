import type { WebSocket } from "ws";
import type { Context } from "../core/context.ts";
import type { Peer, Session } from "../graphql/subscription-protocol.ts";
import { limits } from "../limits.ts";
import type { Hub } from "../live/hub.ts";
import type { Subscriber, Subscription } from "../live/subscriber.ts";

/** With this much unread, a client gets no updates until it catches up, and then the latest. */
const BEHIND_BYTES = 2 * limits.socketAnswerBytes;
/** One update to each of its subscriptions fits. Only a client that asks and never reads gets here. */
const MOST_UNREAD_BYTES =
  BEHIND_BYTES + limits.subscriptionsOnConnection * limits.socketAnswerBytes;

export interface Surroundings {
  hub: Hub;
  newContext(keyHash: string | undefined): Context;
  admit(keyHash: string | undefined): void;
}

/** A connection that this process holds, with its state in memory. */
export class SocketPeer implements Peer {
  readonly newContext: Surroundings["newContext"];
  readonly admit: Surroundings["admit"];
  readonly #socket: WebSocket;
  readonly #hub: Hub;
  readonly #subscribers = new Map<string, Subscriber>();
  #keyHash: string | undefined;
  isInitialised = false;

  constructor(socket: WebSocket, { hub, newContext, admit }: Surroundings) {
    this.#socket = socket;
    this.#hub = hub;
    this.newContext = newContext;
    this.admit = admit;
    socket.on("close", () => {
      for (const subscriber of this.#subscribers.values()) hub.remove(subscriber);
    });
  }

  get isBehind(): boolean {
    return this.#socket.bufferedAmount > BEHIND_BYTES;
  }

  async initialise(keyHash: string | undefined): Promise<boolean> {
    if (this.isInitialised) return false;
    this.isInitialised = true;
    this.#keyHash = keyHash;
    return true;
  }

  async session(): Promise<Session | undefined> {
    if (!this.isInitialised) return undefined;
    return { keyHash: this.#keyHash, subscriptionIds: [...this.#subscribers.keys()] };
  }

  async subscribe(subscription: Subscription, first: string): Promise<void> {
    await this.send(first);
    if (this.#socket.readyState !== this.#socket.OPEN) return;
    const subscriber = { ...subscription, connection: this, keyHash: this.#keyHash };
    this.#subscribers.set(subscriber.id, subscriber);
    this.#hub.add(subscriber);
  }

  async unsubscribe(id: string): Promise<void> {
    const subscriber = this.#subscribers.get(id);
    if (subscriber) this.#hub.remove(subscriber);
    this.#subscribers.delete(id);
  }

  async send(message: string): Promise<void> {
    if (this.#socket.bufferedAmount > MOST_UNREAD_BYTES) this.#socket.terminate();
    else this.#socket.send(message);
  }

  async close(code: number, reason: string): Promise<void> {
    this.#socket.close(code, reason);
  }
}
