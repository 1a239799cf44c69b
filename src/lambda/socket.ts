import type {
  APIGatewayProxyStructuredResultV2,
  APIGatewayProxyWebsocketEventV2,
} from "aws-lambda";
import { CloseCode, GRAPHQL_TRANSPORT_WS_PROTOCOL, handleProtocols } from "graphql-ws";
import { Context, type Services } from "../core/context.ts";
import type { Credential } from "../core/credential.ts";
import { logAsJson } from "../core/log.ts";
import { groupBy } from "../core/plain.ts";
import { type Problem, problemOf } from "../core/problems.ts";
import { type FirstMessage, type Peer, receive } from "../graphql/subscription-protocol.ts";
import {
  addConnection,
  addSubscription,
  endSubscription,
  readConnection,
  readSubscriptions,
  removeConnection,
  requireWritable,
  saveSentRevisions,
} from "../live/registry.ts";
import { nameOf, type Session, type Subscription } from "../live/subscriber.ts";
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

  const peer = new GatewayPeer(await instance(), event.requestContext);
  try {
    if (eventType === "DISCONNECT") await removeConnection(peer.services.database, connectionId);
    else await receive(peer, String(event.body ?? ""));
  } catch (error) {
    const { code } = peer.report(error);
    // A connection outlasts the database's absence, and a row that is left behind expires.
    const shouldClose = eventType === "MESSAGE" && code !== "UNAVAILABLE";
    if (shouldClose) await peer.close(CloseCode.InternalServerError, code);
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
  /** When the message reached API Gateway. */
  readonly #arrivedAt: number;
  readonly #sql = this.services.database.sql;

  constructor(
    services: Services,
    { connectionId, requestId, requestTimeEpoch }: Event["requestContext"],
  ) {
    super(services, connectionId);
    this.#requestId = requestId;
    this.#arrivedAt = requestTimeEpoch;
  }

  /** Succeeds without the database too. `close` recovers from that, at the client's first operation. */
  async initialise(credential: Credential | undefined): Promise<boolean> {
    try {
      return await addConnection(this.#sql, this.id, credential);
    } catch (error) {
      if (this.report(error).code !== "UNAVAILABLE") throw error;
      return true;
    }
  }

  session(): Promise<Session | undefined> {
    return readConnection(this.#sql, this.id);
  }

  async close(code: CloseCode, reason: string): Promise<void> {
    if (code === CloseCode.Unauthorized) {
      // The client's key may have come while the database was away, and it sends that only when it
      // connects. So it is made to connect again, but not before the key can be stored.
      await requireWritable(this.#sql);
    } else {
      // graphql-ws gives up on a message of a type that it does not know, as it would on the code.
      await this.send(JSON.stringify({ type: "connection_error", payload: { code, reason } }));
    }
    await this.disconnect();
  }

  /** Logs a failure, and says what kind it is. */
  report(error: unknown): Problem {
    return problemOf(error, this.newContext(undefined));
  }

  /** API Gateway holds callers to their rate. */
  admit(_: Context, operation: () => Promise<void>): Promise<void> {
    return operation();
  }

  newContext(credential: Credential | undefined): Context {
    const origin = process.env.ROLLBOOK_HTTP_URL ?? "";
    return new Context(this.services, { credential, origin, requestId: this.#requestId });
  }

  /**
   * Registers before it sends, since the client may have ended the subscription already. A
   * publisher may then get in first, and must not start from beyond the first message.
   */
  async subscribe(
    subscription: Subscription,
    { text, revisionBefore }: FirstMessage,
    { credential }: Session,
  ): Promise<void> {
    try {
      const unsent = { ...subscription, sentRevision: revisionBefore };
      if (!(await addSubscription(this.#sql, this.id, unsent, this.#arrivedAt))) return;
      await this.send(text);
    } catch (error) {
      // The client is told that it failed, as when an import holds the league's lock for too long.
      await super.unsubscribe(subscription.id);
      throw error;
    }
    const registered = [{ ...subscription, connectionId: this.id, credential }];
    try {
      await saveSentRevisions(this.#sql, subscription.topic, registered);
      await catchUp(this.services, subscription.topic, registered);
    } catch (error) {
      // The subscription is running now, so this is left to the next change or ping.
      this.report(error);
    }
  }

  override unsubscribe(id: string): Promise<void> {
    return endSubscription(this.#sql, this.id, id, this.#arrivedAt);
  }

  /** Nothing runs between messages, so the client's pings find what a lost announcement left behind. */
  async onPing(): Promise<void> {
    const subscriptions = await readSubscriptions(this.#sql, "connection", this.id);
    for (const ofTopic of groupBy(subscriptions, ({ topic }) => nameOf(topic)).values()) {
      await catchUp(this.services, ofTopic[0].topic, ofTopic);
    }
  }
}
