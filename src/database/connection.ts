import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";
import { setImmediate, setTimeout } from "node:timers/promises";
import pg from "pg";
import type { Pool } from "./pool.ts";

const LONGEST_STATEMENT_MS = 15 * 60_000;

// A connection is known by its name, since a pooler hides the server's process ids.
const AT_WORK = `
  SELECT FROM pg_stat_activity WHERE application_name = $1
    AND state NOT LIKE 'idle%' AND wait_event_type IS DISTINCT FROM 'Client'`;

// pg has these members, but its types leave them out.
const Client = pg.Client as unknown as new () => pg.Client & {
  readyForQuery: boolean;
  getStartupConf(): Record<string, string>;
};

export class UtcClient extends Client {
  /** Startup parameters outrank the server's settings, and unlike SET they pass through poolers. */
  override getStartupConf(): Record<string, string> {
    return { ...super.getStartupConf(), TimeZone: "UTC", DateStyle: "ISO" };
  }

  /** pg's own `query_timeout` keeps the connection, with its statement and transaction still open. */
  hangUpAfterSilence(timeoutMs: number, witness?: Pool): void {
    const socket = this.connection.stream as Socket;
    socket.setTimeout(timeoutMs).on("timeout", async () => {
      if (this.readyForQuery && !socket.writableEnded) return;
      const { bytesRead } = socket;
      const isSilent = (): boolean => socket.bytesRead === bytesRead && !socket.destroyed;
      // If it was this process that stalled, the answer is waiting to be read.
      await setImmediate();
      const deadline = Date.now() + LONGEST_STATEMENT_MS;
      while (witness && isSilent() && Date.now() < deadline && (await this.#isAtWork(witness))) {
        await setTimeout(timeoutMs, undefined, { ref: false });
      }
      if (isSilent()) socket.destroy(new Error("Query read timeout"));
    });
  }

  #isAtWork(witness: Pool): Promise<boolean> {
    return witness.query(AT_WORK, [this.getStartupConf().application_name]).then(
      ({ rows }) => rows.length > 0,
      // A server that turns the witness away, as when it is full, is at least there.
      (error) => error instanceof pg.DatabaseError,
    );
  }
}

/** One that a witness can ask the server about. */
export class NamedClient extends UtcClient {
  readonly #name = `rollbook ${randomUUID()}`;

  override getStartupConf(): Record<string, string> {
    return { ...super.getStartupConf(), application_name: this.#name };
  }
}
