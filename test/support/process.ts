import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/cli.js");

export function scratchFolder() {
  return mkdtempSync(join(tmpdir(), "rollbook-test-"));
}

/** Runs a command that serves, and waits until it prints its address. */
export async function serving(command, args, { cwd = ROOT, env = {} } = {}) {
  const child = spawn(command, args, {
    cwd,
    detached: true,
    env: { ...process.env, DATABASE_URL: "", PORT: "0", ...env },
  });
  const exited = once(child, "close");
  let output = "";
  const url = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      output += chunk;
      const [, address] = /listening on (\S+)/.exec(output) ?? [];
      if (address) resolve(address);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    exited.then(() => reject(new Error(output)));
  });
  return {
    url,
    output: () => output,
    /** Signals the command's own process group, as a terminal does, and gives its exit code. */
    async stop(signal = "SIGTERM") {
      process.kill(-child.pid, signal);
      return (await exited)[0];
    },
  };
}
