import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import type { Bench } from "./bench.ts";

export interface Wire {
  url: string;
  /** How often a client spoke after hearing from the database. Logging in is not counted. */
  tripsDuring(work: () => Promise<unknown>): Promise<number>;
}

/** Stands between a server and its database. */
export async function tapWire(bench: Bench, databaseUrl: string): Promise<Wire> {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port), noDelay: true };
  let trips = 0;
  const proxy = createServer({ noDelay: true }, (client) => {
    const database = connect(target);
    let hasHeard = false;
    database.on("data", () => {
      hasHeard = true;
    });
    client.on("data", () => {
      if (hasHeard) trips++;
      hasHeard = false;
    });
    pipeline(client, database, client, () => {});
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  bench.defer(() => proxy.close());
  url.port = String((proxy.address() as AddressInfo).port);
  return {
    url: url.href,
    async tripsDuring(work) {
      const before = trips;
      await work();
      return trips - before;
    },
  };
}
