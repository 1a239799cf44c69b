import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { createAdaptorServer } from "@hono/node-server";
import { getConnInfo } from "@hono/node-server/conninfo";
import type { Services } from "../core/context.ts";
import { type AppOptions, createApp } from "../http/app.ts";

export interface ServerOptions extends Omit<AppOptions, "describe"> {
  host: string;
  /** 0 takes any free port. */
  port: number;
}

export interface RunningServer {
  port: number;
  /** Stops listening, and finishes the requests under way. The database stays open. */
  close(): Promise<void>;
}

export async function startServer(
  services: Services,
  options: ServerOptions,
): Promise<RunningServer> {
  const app = createApp(services, {
    ...options,
    describe: (exchange) => ({ clientAddress: getConnInfo(exchange).remote.address }),
  });
  const server = createAdaptorServer({ fetch: app.fetch }) as Server;
  await once(server.listen(options.port, options.host), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      await once(server.close(), "close");
    },
  };
}
