import { Duplex } from "node:stream";
import { PGlite, type PGliteOptions } from "@electric-sql/pglite";
import { Pool } from "./pool.ts";

const START_PARAMS = [
  // -F turns fsync off, and fdatasync, the default method, does nothing in WebAssembly.
  ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
  ...["-c", "wal_sync_method=fsync", "-c", "TimeZone=UTC"],
];

/** Starts PostgreSQL inside this process; in memory, unless the options name a file system. */
export function startPglite(options: PGliteOptions = {}): Promise<PGlite> {
  return PGlite.create({ ...options, startParams: START_PARAMS });
}

/** Lets pg, and so Prisma, use PGlite as they would a server that allows one connection. */
export function poolFor(pglite: PGlite): Pool {
  let socket: PgliteSocket | undefined;
  return new Pool({
    max: 1,
    idleTimeoutMillis: 0,
    // Stated so that the PG* environment variables have no say.
    user: "postgres",
    database: "postgres",
    ssl: false,
    stream: () => {
      socket?.destroy();
      socket = new PgliteSocket(pglite);
      return socket;
    },
    // pg replaces a connection after an error, but PGlite's one session lives on.
    onConnect: (client) => client.query("ROLLBACK").then(() => client.query("DEALLOCATE ALL")),
  });
}

class PgliteSocket extends Duplex {
  readonly #pglite: PGlite;

  constructor(pglite: PGlite) {
    super();
    this.#pglite = pglite;
  }

  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _writev(writes: { chunk: Buffer }[], done: (error?: Error) => void): void {
    try {
      const request = Buffer.concat(writes.map(({ chunk }) => chunk));
      const reply = this.#pglite.execProtocolRawSync(request);
      process.nextTick(() => this.push(reply));
    } catch (cause) {
      done(new Error("The embedded database failed.", { cause }));
      return;
    }
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }
}
