import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg, machine, totalmem, type } from "node:os";
import type { Bench } from "./bench.ts";
import { shown } from "./report.ts";

const PACKAGES = [
  "node_modules/@apollo/server",
  "node_modules/@prisma/client",
  "node_modules/pg",
  "bench/node_modules/postgraphile",
  "bench/node_modules/mercurius",
];

export async function describeMachine(bench: Bench): Promise<string> {
  const database = await bench.newDatabase();
  const [postgres] = await database.query<{ version: string; fsync: string }>(
    "SELECT current_setting('server_version') AS version, current_setting('fsync') AS fsync",
  );
  const commit = execFileSync("git", ["describe", "--always", "--dirty"], { encoding: "utf8" });
  const versions = PACKAGES.map((folder) => {
    const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    return `${name} ${version}`;
  });
  return [
    `# Rollbook ${commit.trim()}${bench.sized("", ", quick run")}`,
    "",
    `- ${type()} on ${machine()}, ${availableParallelism()} cores (model: ${cpus()[0]?.model}), ${shown(totalmem() / 2 ** 30, " GB")}; load average ${shown(loadavg()[0] ?? NaN)} at the start`,
    `- Node ${process.versions.node}; PostgreSQL ${postgres?.version} over loopback, fsync ${postgres?.fsync}`,
    `- ${versions.join(", ")}`,
  ].join("\n");
}
