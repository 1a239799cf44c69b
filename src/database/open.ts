import type { Database } from "./database.ts";
import { migrate } from "./migrate.ts";
import { connectPostgres } from "./postgres.ts";

export interface DatabaseLocation {
  databaseUrl?: string;
  dataDir: string;
}

/** Opens PostgreSQL if there is a URL, or else the embedded database, and brings it up to date. */
export async function openDatabase({ databaseUrl, dataDir }: DatabaseLocation): Promise<Database> {
  const database = databaseUrl
    ? connectPostgres(databaseUrl)
    : await (await import("./embedded.ts")).openEmbedded(dataDir);
  try {
    await migrate(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
