import type { IncomingMessage, Server } from "node:http";
import { CloseCode, GRAPHQL_TRANSPORT_WS_PROTOCOL, handleProtocols } from "graphql-ws";
import { type WebSocket, WebSocketServer } from "ws";
import { Context, type Services } from "../core/context.ts";
import { problemOf } from "../core/problems.ts";
import { deliver } from "../graphql/subscription-delivery.ts";
import { receive } from "../graphql/subscription-protocol.ts";
import { rateLimiter } from "../http/rate-limit.ts";
import { limits } from "../limits.ts";
import { Hub } from "../live/hub.ts";
import { originOf } from "./requests.ts";
import { SocketPeer } from "./socket-peer.ts";

const HEARTBEAT_MS = 15_000;
const GOODBYE_MS = 1_000;
/** A close code on which clients connect again. */
const GOING_AWAY = 1001;

/** Serves graphql-ws at /graphql. Returns the function that stops it. */
export function serveSockets(
  server: Server,
  services: Services,
  rateLimit: number,
): () => Promise<void> {
  const hub = new Hub(services, (gameId, subscribers) => deliver(services, gameId, subscribers));
  services.announce = async (gameId) => hub.wake(gameId);
  const countRequest = rateLimiter(rateLimit);
  const sockets = new WebSocketServer({
    noServer: true,
    path: "/graphql",
    handleProtocols,
    maxPayload: limits.bodyBytes,
  });

  function welcome(socket: WebSocket, request: IncomingMessage): void {
    // ws closes the socket itself, with the code that fits.
    socket.on("error", () => {});
    if (socket.protocol !== GRAPHQL_TRANSPORT_WS_PROTOCOL) {
      socket.close(CloseCode.SubprotocolNotAcceptable, `Use ${GRAPHQL_TRANSPORT_WS_PROTOCOL}`);
      return;
    }
    const origin = originOf(request);
    const peer = new SocketPeer(socket, {
      hub,
      newContext: (keyHash) => new Context(services, { keyHash, origin }),
      admit: (keyHash) => countRequest(keyHash ?? request.socket.remoteAddress ?? ""),
    });
    readInOrder(socket, peer);
    dropWhenSilent(socket, peer);
  }

  server.on("upgrade", (request, stream, head) =>
    sockets.handleUpgrade(request, stream, head, welcome),
  );

  return async () => {
    for (const socket of sockets.clients) socket.close(GOING_AWAY, "The server is stopping");
    const impatience = setTimeout(() => {
      for (const socket of sockets.clients) socket.terminate();
    }, GOODBYE_MS);
    await new Promise((closed) => sockets.close(closed));
    clearTimeout(impatience);
    await hub.close();
  };
}

/** Reading pauses while a message is handled, so a flood waits in the client's own buffers. */
function readInOrder(socket: WebSocket, peer: SocketPeer): void {
  const waiting: string[] = [];
  socket.on("message", async (data) => {
    if (waiting.push(String(data)) > 1) return;
    socket.pause();
    for (let text = waiting[0]; text !== undefined; waiting.shift(), text = waiting[0]) {
      if (socket.readyState !== socket.OPEN) continue;
      await receive(peer, text).catch((error) => {
        const { code } = problemOf(error, peer.newContext(undefined));
        socket.close(CloseCode.InternalServerError, code);
      });
    }
    socket.resume();
  });
}

function dropWhenSilent(socket: WebSocket, peer: SocketPeer): void {
  let isAlive = true;
  const heartbeat = setInterval(() => {
    if (!isAlive) socket.terminate();
    else if (peer.isInitialised) socket.ping();
    else
      socket.close(CloseCode.ConnectionInitialisationTimeout, "Connection initialisation timeout");
    isAlive = false;
  }, HEARTBEAT_MS);
  socket.on("pong", () => {
    isAlive = true;
  });
  socket.on("close", () => clearInterval(heartbeat));
}
