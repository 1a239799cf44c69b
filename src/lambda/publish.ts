import type { Context as Invocation } from "aws-lambda";
import { readSubscriptions, stopWatching } from "../live/registry.ts";
import type { Announcement } from "./announce.ts";
import { catchUp } from "./gateway.ts";
import { prepare } from "./instance.ts";

const instance = await prepare(({ services }) => services);

/** Invoked after a move in a watched game. */
export async function handler({ gameId }: Announcement, invocation: Invocation): Promise<void> {
  const services = await instance();
  const { sql } = services.database;
  const subscriptions = await readSubscriptions(sql, "gameId", gameId);
  if (subscriptions.length > 0) await catchUp(services, gameId, subscriptions);
  else await stopWatching(sql, gameId);
  services.log("info", "publish", {
    requestId: invocation.awsRequestId,
    gameId,
    subscribers: subscriptions.length,
  });
}
