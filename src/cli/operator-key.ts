import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { newSecret } from "../core/keys.ts";
import type { Settings } from "../settings.ts";

export interface OperatorKey {
  secret: string;
  /** The file that holds it, unless it came from the environment. */
  keptIn?: string;
}

/** The key from the settings, or else one that is made on the first start and kept. */
export async function keptOperatorKey(settings: Settings): Promise<OperatorKey> {
  if (settings.ROLLBOOK_OPERATOR_KEY) return { secret: settings.ROLLBOOK_OPERATOR_KEY };
  const keptIn = resolve(settings.ROLLBOOK_DATA_DIR, "operator-key");
  const kept = existsSync(keptIn) && (await readFile(keptIn, "utf8")).trim();
  if (kept) return { secret: kept, keptIn };

  const secret = newSecret();
  await mkdir(settings.ROLLBOOK_DATA_DIR, { recursive: true });
  // Written aside, so that a start that is killed leaves no half of a key behind.
  const draft = `${keptIn}.${process.pid}`;
  await writeFile(draft, `${secret}\n`, { mode: 0o600, flush: true });
  await rename(draft, keptIn);
  return { secret, keptIn };
}
