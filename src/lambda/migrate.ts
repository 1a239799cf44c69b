import { migrate } from "../database/migrate.ts";
import { prepare } from "./instance.ts";

const instance = await prepare(({ services }) => services);

/** Runs where the database can be reached, which a laptop may not be. */
export async function handler(): Promise<{ applied: string[] }> {
  const { database, log } = await instance();
  const applied = await migrate(database);
  log("info", "The database is up to date", { applied });
  return { applied };
}
