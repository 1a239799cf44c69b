import { EventEmitter, once } from "node:events";
import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { rollRequest, SCOREBOARD } from "../contenders/rollbook.ts";
import { inTurn, times } from "../harness/measure.ts";
import type { Site } from "../league/site.ts";
import type { Job, Operation } from "./operation.ts";
import { MISS, scenes } from "./scenes.ts";

const SUBSCRIBERS = 100;
const PATIENCE_MS = 20_000;
const QUERY = `subscription ($gameId: ID!) { gameUpdated(gameId: $gameId) { ${SCOREBOARD} } }`;

/** Subscribes, each on a socket of her own. The job makes a roll and waits until all have seen it. */
async function gather(site: Site): Promise<Job> {
  const { address, league, send } = site;
  const gameId = await scenes.newBunco(site);
  const events = new EventEmitter();
  const waiting = new Set<number>();
  let version = 0;
  let bytes = 0;
  const allHaveSeen = (): Promise<unknown> => {
    for (const subscriber of times(SUBSCRIBERS, Number)) waiting.add(subscriber);
    bytes = 0;
    return once(events, "seen", { signal: AbortSignal.timeout(PATIENCE_MS) });
  };

  const subscribed = allHaveSeen();
  const clients = times(SUBSCRIBERS, (subscriber) => {
    const client = createClient({
      url: `${address.replace("http", "ws")}/graphql`,
      webSocketImpl: WebSocket,
      connectionParams: { authorization: `Bearer ${league.key}` },
      retryAttempts: 0,
    });
    client.subscribe<{ gameUpdated: { version: number } }>(
      { query: QUERY, variables: { gameId } },
      {
        next(answer) {
          if (answer.data?.gameUpdated.version !== version || !waiting.delete(subscriber)) return;
          bytes += JSON.stringify(answer).length;
          if (waiting.size === 0) events.emit("seen");
        },
        error(cause) {
          if (waiting.size > 0)
            events.emit("error", new Error("A subscription failed.", { cause }));
          waiting.clear();
        },
        complete() {},
      },
    );
    return client;
  });
  site.bench.defer(() => Promise.all(clients.map((client) => client.dispose())));
  await subscribed;

  return async () => {
    version++;
    await Promise.all([allHaveSeen(), send(rollRequest(league.key, gameId, MISS))]);
    return bytes;
  };
}

const audiences = new WeakMap<Site, Job>();

export const delivery: Operation = {
  name: `gameUpdated, from a roll to ${SUBSCRIBERS} subscribers`,
  covers: "Subscription.gameUpdated",
  setUp: (sites) => inTurn(sites, async (site) => audiences.set(site, await gather(site))),
  prepare: (site) => audiences.get(site) as Job,
};
