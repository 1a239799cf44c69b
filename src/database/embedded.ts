import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { PGlite } from "@electric-sql/pglite";
import { Database } from "./database.ts";
import { requireRoom, SyncedFileSystem, syncFolder, syncTree } from "./disk.ts";
import { EmbeddedCrashed } from "./errors.ts";
import { lockFolder } from "./lock.ts";
import { hasCrashed, poolFor, startPglite } from "./pglite.ts";
import { scheduleUpkeep } from "./upkeep.ts";

/** Two segments of the write-ahead log. With less, a restart could crash again at once. */
const ROOM_TO_RESTART = 32 * 2 ** 20;
const RESTART_EVERY_MS = 1_000;

/**
 * The build puts this beside the bundle, since unpacking it takes half the memory of running initdb.
 * Code that runs from its source has none, and runs initdb.
 */
const EMPTY_DATABASE = new URL("empty-database.tar.gz", import.meta.url);

/** Opens the database in a data folder, creating both if need be. */
export async function openEmbedded(dataDir: string): Promise<Database> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const unlock = lockFolder(dataDir);
  try {
    const folder = join(dataDir, "database");
    if (!existsSync(folder)) await initialize(folder);
    const engine = new RestartingEngine(folder, await reopen(folder));
    const pool = poolFor(() => engine.running());
    const stopUpkeep = scheduleUpkeep(pool);
    return new Database(pool, () => {
      stopUpkeep();
      return engine.close().finally(unlock);
    });
  } catch (error) {
    unlock();
    throw error;
  }
}

/** Builds aside and then renames, so that an interrupted first start leaves no half of a database. */
async function initialize(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  const archive = existsSync(EMPTY_DATABASE)
    ? new Blob([readFileSync(EMPTY_DATABASE)], { type: "application/gzip" })
    : undefined;
  const { pglite } = await start(draft, archive);
  await pglite.close();
  syncTree(draft);
  renameSync(draft, folder);
  syncFolder(dirname(folder));
}

interface Engine {
  pglite: PGlite;
  files: SyncedFileSystem;
}

/** Starts on files that are already there, which may be a faulty copy. */
async function reopen(folder: string): Promise<Engine> {
  try {
    // Without this one file, PGlite would write an empty database over all the others.
    const names = readdirSync(folder);
    if (names.length > 0 && !names.includes("PG_VERSION")) throw new Error("PG_VERSION is missing");
    return await start(folder);
  } catch (cause) {
    throw new Error(
      `The database in ${resolve(folder)} did not open (${(cause as Error).message}). ` +
        "Check that its disk has room, and that this user can write its files. " +
        "If it has lost any file or empty folder, restore a backup into a new data folder.",
      { cause },
    );
  }
}

async function start(folder: string, loadDataDir?: Blob): Promise<Engine> {
  const files = new SyncedFileSystem(folder);
  const pglite = await startPglite({ fs: files, loadDataDir });
  if (files.hasSynced) return { pglite, files };
  await pglite.close();
  throw new Error(
    "This version of PGlite would not sync to disk. Install the one in package.json.",
  );
}

/** PostgreSQL crashes when it cannot write its log. A server restarts by itself, and so does this. */
class RestartingEngine {
  readonly #folder: string;
  #engine: Engine;
  #failure?: { error: EmbeddedCrashed; retryAt: number };

  constructor(folder: string, engine: Engine) {
    this.#folder = folder;
    this.#engine = engine;
  }

  /** The pool has one connection, so calls never overlap. */
  async running(): Promise<PGlite> {
    if (hasCrashed(this.#engine.pglite)) await this.#restart();
    return this.#engine.pglite;
  }

  close(): Promise<void> {
    return this.#engine.pglite.close();
  }

  async #restart(): Promise<void> {
    if (this.#failure && Date.now() < this.#failure.retryAt) throw this.#failure.error;
    try {
      this.#engine.files.closeFiles();
      requireRoom(dirname(this.#folder), ROOM_TO_RESTART);
      this.#engine = await start(this.#folder);
    } catch (cause) {
      const error = new EmbeddedCrashed({ cause });
      this.#failure = { error, retryAt: Date.now() + RESTART_EVERY_MS };
      throw error;
    }
  }
}
