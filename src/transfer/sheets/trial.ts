import type { Context } from "../../core/context.ts";
import { type LockedChange, withLeagueLocked } from "../../core/league-lock.ts";
import { sqlIn } from "../../database/database.ts";
import { longRunning } from "../../database/postgres.ts";
import { column, statement } from "../../database/statement.ts";

const DRY_RUN_OVER = new Error("The dry run is over.");

// Thousands of nights are matched and replayed between two statements, which a slow instance may
// not manage in the time that the league's lock usually allows.
const allowLongPauses = statement(
  `SELECT set_config('idle_in_transaction_session_timeout', '25s', true) AS timeout`,
  { timeout: column.text },
);

/** A dry run does all that the import would, and rolls it back, so the two cannot disagree. */
export async function importOrTry<Report>(
  context: Context,
  { leagueId, dryRun }: { leagueId: string; dryRun?: boolean },
  change: LockedChange<Report>,
): Promise<Report> {
  let report: Report | undefined;
  const services = { ...context.services, database: longRunning(context.database) };
  await withLeagueLocked(services, leagueId, async (transaction, league, announceGames) => {
    await allowLongPauses(sqlIn(transaction));
    report = await change(transaction, league, announceGames);
    if (dryRun) throw DRY_RUN_OVER;
  }).catch((error) => {
    if (error !== DRY_RUN_OVER) throw error;
  });
  return report as Report;
}
