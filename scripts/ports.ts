import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";

// The system lends ports from 32768 up to any new socket, so one of those that is free now may be
// taken a moment later. It never lends these.
const PORTS = [20_000, 30_000] as const;

/**
 * A loopback port for a server that starts later, or stops and starts again. No other caller, in
 * any process, is given it until this process ends.
 */
export async function reservePort(): Promise<number> {
  for (;;) {
    const port = randomInt(...PORTS);
    // Holding the UDP port of that number tells other callers, and leaves the TCP port free.
    const claim = createSocket("udp4").unref();
    try {
      await once(claim.bind(port, "127.0.0.1"), "listening");
      const probe = createServer().listen(port, "127.0.0.1");
      await once(probe, "listening");
      await once(probe.close(), "close");
      return port;
    } catch (error) {
      claim.close();
      if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    }
  }
}
