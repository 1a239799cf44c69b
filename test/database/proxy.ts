import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** Stands between a client and the test's own server, and breaks the way between them. */
export async function startProxy(serverUrl: string) {
  const target = new URL(serverUrl);
  const sockets = new Set<Socket>();
  let isSilent = false;
  const server = createServer({ allowHalfOpen: true }, (client) => {
    sockets.add(client.on("error", () => {}));
    if (isSilent) return;
    const upstream = connect(Number(target.port || 5432), target.hostname);
    sockets.add(upstream.on("error", () => {}));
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
    close() {
      cut();
      server.close();
    },
  };
}
