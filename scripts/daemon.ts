import { execFileSync, spawnSync } from "node:child_process";

/** PostgreSQL and PgBouncer refuse to run as root. */
export function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const user = spawnSync("id", ["postgres"]).status === 0 ? "postgres" : "nobody";
  const id = (flag: string): number => Number(execFileSync("id", [flag, user]));
  return { uid: id("-u"), gid: id("-g") };
}
