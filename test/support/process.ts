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
export async function serving(command: string, args: string[], { cwd = ROOT, env = {} } = {}) {
  const child = spawn(command, args, {
    cwd,
    detached: true,
    env: { ...process.env, DATABASE_URL: "", PORT: "0", ...env },
  });
  const exited = once(child, "close");
  let output = "";
  const url = await new Promise<string>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output += chunk;
      const [, address] = /listening on (\S+)/.exec(output) ?? [];
      if (address) resolve(address);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    exited.then(() => reject(new Error(output)));
  });
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  /** Signals the command's own process group, as a terminal does. */
  const signal = (name: NodeJS.Signals) => isRunning() && process.kill(-Number(child.pid), name);
  return {
    url,
    isRunning,
    signal,
    output: () => output,
    /** Gives its exit code. */
    async stop(name: NodeJS.Signals = "SIGTERM") {
      signal(name);
      return (await exited)[0];
    },
  };
}
