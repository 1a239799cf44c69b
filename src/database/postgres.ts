import type { Socket } from "node:net";
import pg from "pg";
import { Database } from "./database.ts";
import { Pool } from "./pool.ts";

export interface PostgresOptions {
  maxConnections?: number;
  /** How long to wait for a connection, whether a new one or a turn at a busy one. */
  connectTimeoutMs?: number;
  /** How long the server may stay silent while it owes an answer. */
  queryTimeoutMs?: number;
}

const IDLE_MS = 10_000;
const PATIENT: PostgresOptions = { maxConnections: 2, queryTimeoutMs: 15 * 60_000 };
const THIS_MACHINE = /^(localhost|127(\.\d+){3}|::1|\/.*)$/i;

/** Connects on first use. */
export function connectPostgres(url: string, options: PostgresOptions = {}): Database {
  return new Postgres(url, options);
}

/** The same database, for statements that may take minutes. It closes with the original. */
export function patient(database: Database): Database {
  return database instanceof Postgres ? database.patient : database;
}

class Postgres extends Database {
  readonly #url: string;
  #patient?: Database;

  constructor(url: string, options: PostgresOptions) {
    super(new NetworkPool(url, options));
    this.#url = url;
  }

  get patient(): Database {
    this.#patient ??= new Database(new NetworkPool(this.#url, PATIENT));
    return this.#patient;
  }

  override async close(): Promise<void> {
    await Promise.all([super.close(), this.#patient?.close()]);
  }
}

type Borrower = (
  error: Error | undefined,
  client: pg.PoolClient | undefined,
  release: pg.PoolClient["release"],
) => void;

class NetworkPool extends Pool {
  readonly #idleSince = new WeakMap<pg.PoolClient, number>();

  constructor(url: string, options: PostgresOptions) {
    const { maxConnections = 10, connectTimeoutMs = 5_000, queryTimeoutMs = 5_000 } = options;
    super({
      Client: UtcClient,
      connectionString: url,
      // Only a default: an `sslmode` in the URL overrides it.
      ssl: !THIS_MACHINE.test(new pg.Client(url).host),
      fallback_application_name: "rollbook",
      max: maxConnections,
      connectionTimeoutMillis: connectTimeoutMs,
      idleTimeoutMillis: IDLE_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: IDLE_MS,
    });
    this.on("connect", (client) => {
      if (client instanceof UtcClient) client.hangUpAfterSilence(queryTimeoutMs);
    });
    this.on("release", (_error, client) => this.#idleSince.set(client, Date.now()));
  }

  override connect(): Promise<pg.PoolClient>;
  override connect(borrower: Borrower): void;
  override connect(borrower?: Borrower): Promise<pg.PoolClient> | undefined {
    if (!borrower) return this.#freshClient();
    this.#freshClient().then(
      (client) => borrower(undefined, client, client.release),
      (error) => borrower(error, undefined, () => {}),
    );
  }

  /** The pool's idle timer does not run in a frozen Lambda, so ask the clock instead. */
  async #freshClient(): Promise<pg.PoolClient> {
    const client = await super.connect();
    const idleSince = this.#idleSince.get(client);
    if (idleSince === undefined || Date.now() - idleSince <= IDLE_MS) return client;
    client.release(true);
    return this.#freshClient();
  }
}

// pg has these members, but its types leave them out.
const Client = pg.Client as unknown as new () => pg.Client & {
  readyForQuery: boolean;
  getStartupConf(): Record<string, string>;
};

class UtcClient extends Client {
  /** Startup parameters outrank the server's settings, and unlike SET they pass through poolers. */
  override getStartupConf(): Record<string, string> {
    return { ...super.getStartupConf(), TimeZone: "UTC", DateStyle: "ISO" };
  }

  /** pg's own `query_timeout` keeps the connection, with its statement and transaction still open. */
  hangUpAfterSilence(timeoutMs: number): void {
    const socket = this.connection.stream as Socket;
    socket.setTimeout(timeoutMs).on("timeout", () => {
      if (this.readyForQuery && !socket.writableEnded) return;
      // If it was this process that stalled, the answer is waiting to be read.
      const { bytesRead } = socket;
      setImmediate(() => {
        if (socket.bytesRead === bytesRead) socket.destroy(new Error("Query read timeout"));
      });
    });
  }
}
