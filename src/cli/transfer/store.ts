import type { Database } from "../../database/database.ts";
import { FolderInUse } from "../../database/errors.ts";
import { openDatabase } from "../../database/open.ts";
import { readSettings } from "../../settings.ts";
import { exportPage } from "../../transfer/export.ts";
import { abandonImport, finishImport, importPage } from "../../transfer/import.ts";
import { verifyPart, wholeLeagueIds } from "../../transfer/verify.ts";
import { type LeagueStore, serverAt } from "./server.ts";

/** Works on the server at `url`, with the key in the variable named, or else on the configured database. */
export async function withStore(
  url: string | undefined,
  keyVariable: "ROLLBOOK_KEY" | "ROLLBOOK_OPERATOR_KEY",
  work: (store: LeagueStore) => Promise<void>,
): Promise<void> {
  if (url !== undefined) {
    const key = process.env[keyVariable]?.trim() ?? "";
    // `fetch` would refuse a key that was pasted with a line break in it, and print it.
    if (!/^[!-~]+$/.test(key)) {
      throw new Error(`With --url, set ${keyVariable} to the key to use, without spaces.`);
    }
    return work(serverAt(url, key));
  }
  const settings = readSettings();
  const database = await openDatabase({
    databaseUrl: settings.DATABASE_URL,
    certificateAuthority: settings.DATABASE_CA_CERT,
    dataDir: settings.ROLLBOOK_DATA_DIR,
  }).catch((error: Error) => {
    if (error instanceof FolderInUse) error.message += " To go through it, use --url.";
    throw error;
  });
  await work(inDatabase(database)).finally(() => database.close());
}

function inDatabase(database: Database): LeagueStore {
  return {
    async leagueIds() {
      const [first, ...others] = await wholeLeagueIds(database);
      // A restore that failed, or a mistyped folder, must not pass for a sound database.
      if (first) return [first, ...others];
      throw new Error("There is no league here. Check DATABASE_URL or ROLLBOOK_DATA_DIR.");
    },
    exportPage: (leagueId, after) => exportPage(database, leagueId, after),
    importPage: (page) => importPage(database, page),
    finishImport: (leagueId) => finishImport(database, leagueId),
    abandonImport: (leagueId) => abandonImport(database, leagueId),
    verifyPart: (request) => verifyPart(database, request),
  };
}
