import { Duplex } from "node:stream";
import { PGlite, type PGliteOptions } from "@electric-sql/pglite";
import { EMBEDDED_CRASHED } from "./errors.ts";
import { Pool } from "./pool.ts";

const START_PARAMS = [
  // -F turns fsync off, and fdatasync, the default method, does nothing in WebAssembly.
  ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
  ...["-c", "wal_sync_method=fsync", "-c", "TimeZone=UTC"],
];

/** The exit status with which the engine unwinds from an ordinary SQL error. */
const SQL_ERROR = 100;

/** Starts PostgreSQL inside this process; in memory, unless the options name a file system. */
export async function startPglite(options: PGliteOptions = {}): Promise<PGlite> {
  const pglite = await PGlite.create({ ...options, startParams: START_PARAMS });
  stopOnCrash(pglite);
  return pglite;
}

/**
 * PGlite swallows a crash, such as PostgreSQL's panic at a full disk, and then spins for ever.
 * This fails that statement and every later one, and leaves the files for the next start to recover.
 */
function stopOnCrash(pglite: PGlite): void {
  const engine = pglite.Module;
  const step = engine._PostgresMainLoopOnce;
  engine._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (cause) {
      if (Object(cause).status === SQL_ERROR) throw cause;
      const fail = (): never => {
        throw new Error(EMBEDDED_CRASHED, { cause });
      };
      // PGlite's catch block calls stackRestore, which makes it the one way out of the loop.
      Object.assign(engine, { stackRestore: fail });
      Object.assign(pglite, { execProtocolRawSync: fail, close: async () => {} });
      fail();
    }
  };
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
    } catch (error) {
      done(error as Error);
      return;
    }
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }
}
