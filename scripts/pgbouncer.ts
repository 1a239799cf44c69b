import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { unprivilegedUser } from "./daemon.ts";
import { reservePort } from "./ports.ts";

export interface Pgbouncer {
  /** The server's URL, with the pooler's port in place of the server's. */
  url: string;
  stop(): Promise<void>;
}

// Debian keeps the program in a folder that is not on an ordinary user's PATH.
const env = { PATH: `${process.env.PATH}${delimiter}/usr/sbin` };

export function hasPgbouncer(): boolean {
  return spawnSync("pgbouncer", ["--version"], { env }).status === 0;
}

/** Starts a throwaway PgBouncer in transaction mode, before all the databases of a server. */
export async function startPgbouncer(serverUrl: string, settings = ""): Promise<Pgbouncer> {
  if (!hasPgbouncer()) {
    throw new Error("Install PgBouncer (apt-get install pgbouncer, or brew install pgbouncer).");
  }
  const server = new URL(serverUrl);
  const port = await reservePort();
  const folder = mkdtempSync(join(tmpdir(), "rollbook-pgbouncer-"));
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, "users"), `"${server.username}" "${server.password}"\n`);
  // Round robin gives each transaction another session if it can, which is the hardest case.
  const config = `
    [databases]
    * = host=${server.hostname} port=${server.port}
    [pgbouncer]
    listen_addr = 127.0.0.1
    listen_port = ${port}
    unix_socket_dir =
    auth_type = trust
    auth_file = users
    pool_mode = transaction
    server_round_robin = 1
    max_client_conn = 500
    ${settings}\n`;
  writeFileSync(join(folder, "pgbouncer.ini"), config.replace(/^ +/gm, ""));

  const child = spawn("pgbouncer", ["pgbouncer.ini"], { ...unprivilegedUser(), env, cwd: folder });
  const closed = once(child, "close").finally(() => rmSync(folder, { recursive: true }));
  await new Promise<void>((resolve, reject) => {
    let log = "";
    child.stderr.on("data", function read(text) {
      log += text;
      if (!log.includes("process up")) return;
      child.stderr.off("data", read).resume();
      resolve();
    });
    closed.then(() => reject(new Error(`PgBouncer did not start:\n${log}`)), reject);
  });
  return {
    url: Object.assign(server, { port }).href,
    async stop() {
      child.kill("SIGQUIT");
      await closed;
    },
  };
}
