// Installs what the benchmark imports, so it must import none of that itself.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

function isStale(product: string, source: string): boolean {
  return (statSync(product, { throwIfNoEntry: false })?.mtimeMs ?? 0) < statSync(source).mtimeMs;
}

function run(command: string, cwd: string): void {
  const env = { ...process.env, CHECKPOINT_DISABLE: "1" };
  execSync(command, { cwd, env, stdio: ["ignore", process.stderr, process.stderr] });
}

if (isStale("bench/node_modules/.package-lock.json", "bench/package-lock.json")) {
  run("npm ci --no-audit --no-fund --loglevel=error", "bench");
}
if (isStale("bench/peers/generated/client.ts", "bench/peers/schema.prisma")) {
  run("npx prisma generate --schema bench/peers/schema.prisma", ".");
}
