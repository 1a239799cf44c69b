// A throwaway PostgreSQL server. `postgres.ts COMMAND...` runs a command with TEST_DATABASE_URL set.
import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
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
} from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { constants, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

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

export async function startPostgres({ fsync = true } = {}): Promise<PostgresServer> {
  const binaries = findBinaries();
  const owner = unprivilegedUser();
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), "rollbook-postgres-"));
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
  if (found) return found;
  throw new Error(
    "PostgreSQL's server programs were not found. Install them (apt-get install postgresql, " +
      "or brew install postgresql), or add the folder that holds initdb to PATH.",
  );
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const user = spawnSync("id", ["postgres"]).status === 0 ? "postgres" : "nobody";
  const id = (flag: string): number => Number(execFileSync("id", [flag, user]));
  return { uid: id("-u"), gid: id("-g") };
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

async function runWithPostgres([command, ...args]: string[]): Promise<number> {
  if (!command) throw new Error("Name a command to run: tsx scripts/postgres.ts npm test");
  // An interrupt ends the command rather than this process, which has a server to stop.
  const interrupt = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => interrupt.abort());
  const server = await startPostgres();
  try {
    const env = { ...process.env, TEST_DATABASE_URL: server.url };
    const child = spawn(command, args, { env, stdio: "inherit", signal: interrupt.signal });
    const [code, signal] = await once(child, "exit");
    return code ?? 128 + constants.signals[signal as NodeJS.Signals];
  } finally {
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
