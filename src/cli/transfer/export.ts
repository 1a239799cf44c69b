import { rmSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import type { LeagueStore } from "./server.ts";
import { withStore } from "./store.ts";

export function exportToFile(
  file: string,
  options: { league?: string; url?: string },
): Promise<void> {
  return withStore(options.url, "ROLLBOOK_KEY", async (store) => {
    const leagueId = options.league ?? (await onlyLeague(store));
    let games = 0;
    async function* lines(): AsyncGenerator<string> {
      let after: string | undefined;
      do {
        const { page, nextCursor } = await store.exportPage(leagueId, after);
        games += page.games.length;
        yield `${JSON.stringify(page)}\n`;
        after = nextCursor ?? undefined;
      } while (after);
    }
    // Written aside, so that a failed export never replaces a good one.
    const draft = `${file}.${process.pid}.part`;
    removeIfInterrupted(draft);
    try {
      await writeFile(draft, lines(), { mode: 0o600, flush: true });
      await rename(draft, file);
    } finally {
      await rm(draft, { force: true });
    }
    console.log(`Exported league ${leagueId} to ${file}. Games: ${games}.`);
  });
}

/** A signal ends the process without running any `finally`. */
function removeIfInterrupted(file: string): void {
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => {
      rmSync(file, { force: true });
      process.kill(process.pid, signal);
    });
  }
}

async function onlyLeague(store: LeagueStore): Promise<string> {
  const ids = await store.leagueIds();
  if (ids.length > 1) {
    throw new Error(`There are ${ids.length} leagues. Name one with --league, such as ${ids[0]}.`);
  }
  return ids[0];
}
