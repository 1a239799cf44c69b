import type {
  APIGatewayProxyStructuredResultV2,
  APIGatewayProxyWebsocketEventV2,
} from "aws-lambda";
import { GRAPHQL_TRANSPORT_WS_PROTOCOL, handleProtocols } from "graphql-ws";
import { Context, type Services } from "../core/context.ts";
import { logAsJson } from "../core/log.ts";
import { problemOf } from "../core/problems.ts";
import { type Peer, receive, type Session } from "../graphql/subscription-protocol.ts";
import {
  addConnection,
  addSubscription,
  readConnection,
  readSubscriptions,
  removeConnection,
} from "../live/registry.ts";
import type { Subscription } from "../live/subscriber.ts";
import { catchUp, GatewayConnection } from "./gateway.ts";
import { prepare } from "./instance.ts";

type Event = APIGatewayProxyWebsocketEventV2 & { headers?: Record<string, string> };
type Result = APIGatewayProxyStructuredResultV2;

const instance = await prepare(({ services }) => services);

/** Answers API Gateway's WebSocket API, which invokes it for each message. */
export async function handler(event: Event): Promise<Result> {
  const { eventType, connectionId, requestId } = event.requestContext;
  logAsJson("info", "socket", { requestId, connectionId, eventType });
  if (eventType === "CONNECT") return agreeOnProtocol(event);

  const services = await instance();
  if (eventType === "DISCONNECT") await removeConnection(services.database.sql, connectionId);
  else {
    const peer = new GatewayPeer(services, connectionId, requestId);
    await receive(peer, String(event.body ?? "")).catch((error) => {
      problemOf(error, peer.newContext(undefined));
      // Clients connect again after this. API Gateway's own error message would end them for good.
      return peer.close();
    });
  }
  return { statusCode: 200 };
}

function agreeOnProtocol({ headers = {} }: Event): Result {
  const offered = new Headers(headers).get("Sec-WebSocket-Protocol") ?? "";
  const protocol = handleProtocols(offered);
  return protocol
    ? { statusCode: 200, headers: { "Sec-WebSocket-Protocol": protocol } }
    : { statusCode: 400, body: `Use the subprotocol ${GRAPHQL_TRANSPORT_WS_PROTOCOL}.` };
}

/** A connection for the length of one message, with its state in the database. */
class GatewayPeer extends GatewayConnection implements Peer {
  readonly #requestId: string;
  readonly #sql = this.services.database.sql;

  constructor(services: Services, id: string, requestId: string) {
    super(services, id);
    this.#requestId = requestId;
  }

  initialise(keyHash: string | undefined): Promise<boolean> {
    return addConnection(this.#sql, this.id, keyHash);
  }

  async session(): Promise<Session | undefined> {
    const connection = await readConnection(this.#sql, this.id);
    return connection && { ...connection, keyHash: connection.keyHash ?? undefined };
  }

  newContext(keyHash: string | undefined): Context {
    const origin = process.env.ROLLBOOK_HTTP_URL ?? "";
    return new Context(this.services, { keyHash, origin, requestId: this.#requestId });
  }

  /** Registers before it sends, so that a client that ends the subscription at once finds it. */
  async subscribe(subscription: Subscription, first: string, { keyHash }: Session): Promise<void> {
    await addSubscription(this.#sql, this.id, subscription);
    await this.send(first);
    await catchUp(this.services, subscription.gameId, [
      { ...subscription, connectionId: this.id, keyHash: keyHash ?? null },
    ]);
  }

  /** Nothing runs between messages, so the client's pings find what a lost announcement left behind. */
  async onPing(): Promise<void> {
    const subscriptions = await readSubscriptions(this.#sql, "connectionId", this.id);
    for (const gameId of new Set(subscriptions.map(({ gameId }) => gameId))) {
      const ofGame = subscriptions.filter((subscription) => subscription.gameId === gameId);
      await catchUp(this.services, gameId, ofGame);
    }
  }
}
