import { mkdir, writeFile } from "node:fs/promises";
import type { Bench } from "./bench.ts";

/** Counting each plan's rows slows every statement a little, so take no figures from such a run. */
export async function logSlowPlans(bench: Bench): Promise<void> {
  const database = await bench.newDatabase();
  await database.query(`
    ALTER ROLE ALL SET session_preload_libraries = auto_explain;
    ALTER ROLE ALL SET auto_explain.log_min_duration = '3ms';
    ALTER ROLE ALL SET auto_explain.log_analyze = on;
    ALTER ROLE ALL SET auto_explain.log_timing = off`);
}

export async function savePlans(bench: Bench): Promise<void> {
  const database = await bench.newDatabase();
  const [log] = await database.query<{ text: string }>("SELECT pg_read_file('server.log') AS text");
  await mkdir("bench/profiles", { recursive: true });
  await writeFile("bench/profiles/plans.log", log?.text ?? "");
}
