import { Context, type Services } from "../core/context.ts";
import type { Subscriber } from "../live/subscriber.ts";
import { readAudience, stampOf } from "../live/watch.ts";
import { type Answer, answer, messageOf } from "./subscription-answer.ts";

/**
 * Sends the game to the subscribers who lack its latest state, and says whether there were any.
 * Keys are checked afresh, all in one statement. Those with the same rights then share a read, and
 * those who also have the same query share an execution.
 */
export async function deliver(
  services: Services,
  gameId: string,
  subscribers: readonly Subscriber[],
): Promise<boolean> {
  const ready = subscribers.filter(({ hasEnded, connection }) => !hasEnded && !connection.isBehind);
  if (ready.length === 0) return false;
  const keyHashes = new Set(ready.flatMap(({ keyHash }) => keyHash ?? []));
  const { stamp, rights } = await readAudience(services.database.sql, gameId, [...keyHashes]);
  const stale = ready.filter((subscriber) => subscriber.stamp !== stamp);

  const readers = new Map<string, Reader>();
  const readerFor = (name: string, { keyHash }: Subscriber): Reader => {
    const reader = readers.get(name) ?? new Reader(services, keyHash);
    readers.set(name, reader);
    return reader;
  };
  await Promise.all(
    stale.map(async (subscriber) => {
      const { keyHash = "", request } = subscriber;
      let update = await readerFor(rights?.[keyHash] ?? keyHash, subscriber).answer(request);
      // The key that read for the others may have been revoked this instant.
      if (update.type === "error") update = await readerFor(keyHash, subscriber).answer(request);
      await send(subscriber, update).catch((error) => {
        // The subscriber stays stale, and the others are not held up.
        services.log("error", "An update was not sent", { gameId, cause: String(error) });
      });
    }),
  );
  return stale.length > 0;
}

async function send(subscriber: Subscriber, update: Answer): Promise<void> {
  if (subscriber.hasEnded) return;
  // The subscriber stays stale, so a later delivery tries again.
  if (update.isUnavailable) return;
  const { connection, id } = subscriber;
  await connection.send(messageOf(id, update));
  if (update.game) subscriber.stamp = stampOf(update.game);
  else {
    subscriber.hasEnded = true;
    await connection.unsubscribe(id);
  }
}

/** Reads with one key, and runs each distinct request once. */
class Reader {
  readonly #context: Context;
  readonly #answers = new Map<string, Promise<Answer>>();

  constructor(services: Services, keyHash: string | undefined) {
    // Nothing that a game leads to depends on the address.
    this.#context = new Context(services, { keyHash, origin: "" });
  }

  answer(request: string): Promise<Answer> {
    const answering = this.#answers.get(request) ?? answer(this.#context, JSON.parse(request));
    this.#answers.set(request, answering);
    return answering;
  }
}
