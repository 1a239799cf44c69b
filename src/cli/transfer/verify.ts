import { withStore } from "./store.ts";

export function verifyLeagues({
  league,
  rebuild,
  url,
}: {
  league?: string;
  rebuild?: boolean;
  url?: string;
}): Promise<void> {
  return withStore(url, "ROLLBOOK_KEY", async (store) => {
    const leagueIds = league === undefined ? await store.leagueIds() : [league];
    const count = { games: 0, moves: 0, differences: 0, left: 0 };
    for (const leagueId of leagueIds) {
      let after: string | undefined;
      do {
        const {
          differences,
          unlisted = 0,
          ...part
        } = await store.verifyPart({ leagueId, after, rebuild });
        for (const { gameId, table, message, isRebuilt } of differences) {
          const where = gameId ? `game ${gameId}` : `league ${leagueId}`;
          console.log(`${where}, ${table}: ${message}${isRebuilt ? " Rebuilt." : ""}`);
          if (!isRebuilt) count.left++;
        }
        count.games += part.games;
        count.moves += part.moves;
        count.differences += differences.length + unlisted;
        after = part.nextCursor ?? undefined;
      } while (after);
    }
    const { games, moves, differences, left } = count;
    console.log(
      `Leagues: ${leagueIds.length}. Games: ${games}. Moves: ${moves}. Differences: ${differences}.`,
    );
    if (differences > 0) {
      console.log(
        rebuild ? afterRebuild(left) : "Run this with --rebuild to mend what the logs can.",
      );
      process.exitCode = 1;
    }
  });
}

function afterRebuild(left: number): string {
  return left === 0
    ? "All are mended."
    : "A game whose log does not replay was left as it is. Restore it from a backup.";
}
