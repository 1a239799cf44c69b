import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { Database } from "./database.ts";
import { SyncedFileSystem, syncFolder, syncTree } from "./disk.ts";
import { lockFolder } from "./lock.ts";
import { poolFor, startPglite } from "./pglite.ts";
import { scheduleUpkeep } from "./upkeep.ts";

/** Opens the database in a data folder, creating both if need be. */
export async function openEmbedded(dataDir: string): Promise<Database> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const unlock = lockFolder(dataDir);
  try {
    const folder = join(dataDir, "database");
    if (!existsSync(folder)) await initialize(folder);
    const pglite = await startPglite({ fs: new SyncedFileSystem(folder) });
    const pool = poolFor(pglite);
    const stopUpkeep = scheduleUpkeep(pool);
    return new Database(pool, () => {
      stopUpkeep();
      return pglite.close().finally(unlock);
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
  const pglite = await startPglite({ fs: new SyncedFileSystem(draft) });
  await pglite.close();
  syncTree(draft);
  renameSync(draft, folder);
  syncFolder(dirname(folder));
}
