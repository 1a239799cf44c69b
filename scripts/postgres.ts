// A throwaway PostgreSQL server. `postgres.ts COMMAND...` runs a command with TEST_DATABASE_URL set.
// With --pgbouncer before the command, that URL leads through PgBouncer in transaction mode.
import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { constants, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { unprivilegedUser } from "./daemon.ts";
import { type Pgbouncer, startPgbouncer } from "./pgbouncer.ts";
import { reservePort } from "./ports.ts";

export interface PostgresServer {
  url: string;
  port: number;
  /** The folder that holds its programs, such as pg_dump and psql. */
  binaries: string;
  /** Ends the server without a checkpoint, so that the next start must recover from the log. */
  crash(): Promise<void>;
  /** Starts it again on the same port and data, shutting it down first if it is running. */
  restart(): Promise<void>;
  /** Ends the server and deletes its data. */
  stop(): Promise<void>;
}

const DEBIAN = "/usr/lib/postgresql";

export interface PostgresSetup {
  fsync?: boolean;
  /** The folder in which to make the data folder. */
  parent?: string;
  /** Files to put in the data folder, by name. Settings go in postgresql.auto.conf. */
  files?: Record<string, string>;
}

export async function startPostgres(setup: PostgresSetup = {}): Promise<PostgresServer> {
  const { fsync = true, parent = tmpdir(), files = {} } = setup;
  const binaries = findBinaries();
  const owner = unprivilegedUser();
  const port = await reservePort();
  const folder = mkdtempSync(join(parent, "rollbook-postgres-"));
  const log = join(folder, "server.log");
  if (owner) chownSync(folder, owner.uid, owner.gid);

  const run = async (program: string, ...args: string[]): Promise<void> => {
    await promisify(execFile)(join(binaries, program), ["-D", folder, ...args], {
      ...owner,
      cwd: tmpdir(),
    });
  };
  const shutDown = async (mode: "fast" | "immediate"): Promise<void> => {
    if (existsSync(join(folder, "postmaster.pid"))) await run("pg_ctl", "stop", "-m", mode);
  };
  const start = (): Promise<void> =>
    run("pg_ctl", "start", "-l", log).catch((cause) => {
      throw new Error(`PostgreSQL did not start:\n${readFileSync(log, "utf8")}`, { cause });
    });
  const stop = async (): Promise<void> => {
    await shutDown("immediate");
    rmSync(folder, { recursive: true, force: true });
  };

  try {
    await run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
    appendFileSync(
      join(folder, "postgresql.conf"),
      `listen_addresses = '127.0.0.1'
       port = ${port}
       unix_socket_directories = ''
       max_connections = 200
       fsync = ${fsync}\n`,
    );
    for (const [name, text] of Object.entries(files)) {
      writeFileSync(join(folder, name), text, { mode: 0o600 });
      if (owner) chownSync(join(folder, name), owner.uid, owner.gid);
    }
    await start();
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    url: `postgresql://postgres@127.0.0.1:${port}/postgres`,
    port,
    binaries,
    crash: () => shutDown("immediate"),
    restart: () => shutDown("fast").then(start),
    stop,
  };
}

function findBinaries(): string {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN) : [];
  const found = [
    ...(process.env.PATH ?? "").split(delimiter),
    spawnSync("pg_config", ["--bindir"], { encoding: "utf8" }).stdout?.trim(),
    ...versions.sort((a, b) => Number(b) - Number(a)).map((each) => join(DEBIAN, each, "bin")),
  ].find((folder) => folder && existsSync(join(folder, "initdb")));
  // A folder on PATH may hold links to only some of the programs.
  if (found) return dirname(realpathSync(join(found, "initdb")));
  throw new Error(
    "PostgreSQL's server programs were not found. Install them (apt-get install postgresql, " +
      "or brew install postgresql), or add the folder that holds initdb to PATH.",
  );
}

async function runWithPostgres(words: string[]): Promise<number> {
  const isPooled = words[0] === "--pgbouncer";
  const [command, ...args] = words.slice(isPooled ? 1 : 0);
  if (!command) throw new Error("Name a command to run: tsx scripts/postgres.ts npm test");
  // An interrupt ends the command rather than this process, which has a server to stop.
  const interrupt = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => interrupt.abort());
  const server = await startPostgres();
  let pooler: Pgbouncer | undefined;
  try {
    if (isPooled) pooler = await startPgbouncer(server.url);
    const env = { ...process.env, TEST_DATABASE_URL: (pooler ?? server).url };
    const child = spawn(command, args, { env, stdio: "inherit", signal: interrupt.signal });
    const [code, signal] = await once(child, "exit");
    return code ?? 128 + constants.signals[signal as NodeJS.Signals];
  } finally {
    await pooler?.stop();
    await server.stop();
  }
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  runWithPostgres(process.argv.slice(2)).then(
    (code) => process.exit(code),
    (error: Error) => {
      console.error(error.message);
      process.exit(1);
    },
  );
}
