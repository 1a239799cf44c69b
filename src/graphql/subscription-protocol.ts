import {
  CloseCode,
  type Message,
  MessageType,
  type SubscribeMessage,
  validateMessage,
} from "graphql-ws";
import type { Context } from "../core/context.ts";
import { parseJson } from "../core/json.ts";
import { keyHashOf } from "../core/keys.ts";
import { problemOf } from "../core/problems.ts";
import { Id } from "../core/types.ts";
import { limits } from "../limits.ts";
import type { Connection, Subscription } from "../live/subscriber.ts";
import { stampOf } from "../live/watch.ts";
import { refuse } from "../rules/refusal.ts";
import { answer, messageOf, problemAnswer } from "./subscription-answer.ts";

// The server in graphql-ws keeps a connection's state in memory, which Lambda cannot. This speaks the
// same protocol one message at a time, and leaves the state to each transport.

/** What a transport knows of a connection once it is initialised. */
export interface Session {
  keyHash: string | undefined;
  subscriptionIds: readonly string[];
}

export interface Peer extends Connection {
  /** Says false if the connection was initialised before. */
  initialise(keyHash: string | undefined): Promise<boolean>;
  session(): Promise<Session | undefined>;
  newContext(keyHash: string | undefined): Context;
  /** May refuse an operation before it runs. */
  admit?(keyHash: string | undefined): void;
  /** Sends `first`, and from then on every later state of the game. */
  subscribe(subscription: Subscription, first: string, session: Session): Promise<void>;
  close(code: CloseCode, reason: string): Promise<void>;
  onPing?(): Promise<void>;
}

export async function receive(peer: Peer, text: string): Promise<void> {
  const message = readMessage(text);
  switch (message?.type) {
    case MessageType.ConnectionInit:
      // A bad key is refused by each operation, since API Gateway cannot say why it closes.
      return (await peer.initialise(keyIn(message.payload)))
        ? peer.send(JSON.stringify({ type: MessageType.ConnectionAck }))
        : peer.close(CloseCode.TooManyInitialisationRequests, "Too many initialisation requests");
    case MessageType.Ping:
      await peer.send(JSON.stringify({ type: MessageType.Pong, payload: message.payload }));
      return peer.onPing?.();
    case MessageType.Pong:
      return;
    case MessageType.Subscribe:
      return start(peer, message, Buffer.byteLength(text)).catch((error) => {
        const problem = problemOf(error, peer.newContext(undefined));
        return peer.send(messageOf(message.id, problemAnswer(problem)));
      });
    case MessageType.Complete:
      return peer.unsubscribe(message.id);
    default:
      return peer.close(CloseCode.BadRequest, "Invalid message received");
  }
}

function readMessage(text: string): Message | undefined {
  try {
    const message = validateMessage(parseJson(text));
    return !("id" in message) || Id.safeParse(message.id).success ? message : undefined;
  } catch {
    return undefined;
  }
}

function keyIn(connectionParams: Record<string, unknown> | null | undefined): string | undefined {
  const authorization = connectionParams?.authorization ?? connectionParams?.Authorization;
  return typeof authorization === "string" ? keyHashOf(authorization) : undefined;
}

async function start(peer: Peer, { id, payload }: SubscribeMessage, bytes: number): Promise<void> {
  const session = await peer.session();
  if (!session) return peer.close(CloseCode.Unauthorized, "Unauthorized");
  if (session.subscriptionIds.includes(id)) {
    return peer.close(CloseCode.SubscriberAlreadyExists, "Subscriber already exists");
  }
  peer.admit?.(session.keyHash);
  if (bytes > limits.socketRequestBytes) {
    refuse(
      "LIMIT_EXCEEDED",
      `A message to a WebSocket may hold ${limits.socketRequestBytes} bytes, and this one holds ${bytes}. Shorten it, or send it over HTTP.`,
    );
  }
  if (session.subscriptionIds.length >= limits.subscriptionsOnConnection) {
    refuse(
      "LIMIT_EXCEEDED",
      `A connection may have ${limits.subscriptionsOnConnection} subscriptions. End one, or open another connection.`,
    );
  }

  const { query, variables, operationName } = payload;
  const request = { query, variables, operationName };
  const first = await answer(peer.newContext(session.keyHash), request);
  if (first.game) {
    // A first answer with a part missing is sent again whole.
    const stamp = first.isUnavailable ? "" : stampOf(first.game);
    const subscription = { id, gameId: first.game.id, request: JSON.stringify(request), stamp };
    return peer.subscribe(subscription, messageOf(id, first), session);
  }
  await peer.send(messageOf(id, first));
  if (first.type === "next") await peer.send(JSON.stringify({ id, type: MessageType.Complete }));
}
