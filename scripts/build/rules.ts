import { spawn } from "node:child_process";
import { once } from "node:events";

/** One module and its declarations for each source file, so all the import paths share their classes. */
export async function buildRules(): Promise<void> {
  const tsc = ["node_modules/typescript/bin/tsc", "--project", "src/rules"];
  const [status] = await once(spawn(process.execPath, tsc, { stdio: "inherit" }), "exit");
  if (status !== 0) throw new Error("The rules did not compile.");
}
