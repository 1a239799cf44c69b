import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** Where a connection's talk stands, as a chunk is about to pass. */
export interface Talk {
  /** The client's latest chunk. */
  request: Buffer;
  /** The server's latest chunk. */
  answer: Buffer;
  passing: "request" | "answer";
}

/** Sees every chunk, and can have its connection cut instead. */
export type Watcher = (talk: Talk) => "cut" | "pass";

export type Way = Awaited<ReturnType<typeof startProxy>>;

/** Stands between a client and the test's own server, and breaks the way between them. */
export async function startProxy(serverUrl: string) {
  const target = new URL(serverUrl);
  const sockets = new Set<Socket>();
  let isSilent = false;
  let watcher: Watcher | undefined;
  const track = (socket: Socket) => {
    sockets.add(socket);
    return socket
      .setNoDelay()
      .on("error", () => {})
      .on("close", () => sockets.delete(socket));
  };
  const server = createServer({ allowHalfOpen: true }, (client) => {
    track(client);
    if (isSilent) return;
    const upstream = track(connect(Number(target.port || 5432), target.hostname));
    upstream.on("error", () => isSilent || client.destroy());
    client.on("error", () => isSilent || upstream.destroy());

    const talk: Talk = { request: Buffer.of(), answer: Buffer.of(), passing: "request" };
    const show = (passing: Talk["passing"]) => (chunk: Buffer) => {
      if (watcher?.(Object.assign(talk, { passing, [passing]: chunk })) !== "cut") return;
      client.destroy();
      upstream.destroy();
    };
    // Listeners run in order, so a cut comes before the pipe can pass the chunk on.
    client.on("data", show("request"));
    upstream.on("data", show("answer"));
    client.pipe(upstream).pipe(client);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: Object.assign(new URL(serverUrl), { host }).href,
    cut,
    /** Open connections go quiet for good, and so do new ones until `heal`. */
    silence() {
      isSilent = true;
      for (const socket of sockets) socket.unpipe();
    },
    heal() {
      isSilent = false;
    },
    watch(next: Watcher | undefined) {
      watcher = next;
    },
    close() {
      cut();
      server.close();
    },
  };
}
