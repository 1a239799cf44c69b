import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { serve } from "../contenders/contender.ts";
import { rollbookServer, SETTINGS } from "../contenders/rollbook.ts";
import type { Bench, Database } from "../harness/bench.ts";
import { profilingFlags } from "../harness/processes.ts";
import type { Site } from "../league/site.ts";
import type { Operation } from "./operation.ts";

const PATIENCE_MS = 10 * 60_000;

/** Runs a command to its end, and throws unless it succeeded. */
async function rollbook(bench: Bench, { url }: Database, ...args: string[]): Promise<void> {
  const flags = profilingFlags(bench, `command-${args[0]}`);
  await promisify(execFile)(process.execPath, [...flags, "dist/cli.js", ...args], {
    env: { ...SETTINGS, DATABASE_URL: url },
    timeout: PATIENCE_MS,
  });
}

const exportFiles = new WeakMap<Site, string>();

function exportFileOf(site: Site): string {
  const known = exportFiles.get(site);
  if (known) return known;
  const folder = mkdtempSync(join(tmpdir(), "rollbook-bench-"));
  site.bench.defer(() => rmSync(folder, { recursive: true }));
  exportFiles.set(site, join(folder, "league.jsonl"));
  return exportFileOf(site);
}

async function exportLeague(site: Site): Promise<number> {
  await rollbook(site.bench, site.database, "export", exportFileOf(site));
  return statSync(exportFileOf(site)).size;
}

export const commands: Operation[] = [
  {
    name: "rollbook serve, until it has listened and stopped",
    covers: "rollbook serve",
    prepare:
      ({ bench, database }) =>
      async () => {
        await (await serve(bench, rollbookServer(), database.url)).child.stop();
        return 1;
      },
  },
  {
    name: "rollbook demo",
    ignoresLeague: true,
    prepare:
      ({ bench, database }) =>
      () =>
        rollbook(bench, database, "demo").then(() => 1),
  },
  {
    // It fails on any difference, which also shows that the leagues were seeded consistently.
    name: "rollbook verify, by games",
    covers: "rollbook verify",
    prepare:
      ({ bench, database, size }) =>
      () =>
        rollbook(bench, database, "verify").then(() => size.games),
  },
  { name: "rollbook export", prepare: (site) => () => exportLeague(site) },
  {
    name: "rollbook import, by the file's size",
    covers: "rollbook import",
    async prepare(site) {
      const file = exportFileOf(site);
      if (!existsSync(file)) await exportLeague(site);
      const empty = await site.bench.newDatabase();
      return () => rollbook(site.bench, empty, "import", file).then(() => statSync(file).size);
    },
  },
];
