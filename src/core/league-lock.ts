import { NOW, sqlIn, type Transaction } from "../database/database.ts";
import type { League } from "../database/generated/client.ts";
import { column, statement } from "../database/statement.ts";
import { refuseUnknown } from "./access.ts";
import type { Services } from "./context.ts";

/** SQL that frees a transaction's locks if Lambda freezes the instance that holds them. */
export const UNLOCK_IF_FROZEN = "set_config('idle_in_transaction_session_timeout', '10s', true)";

// JIT is off because, in a large league, PostgreSQL would spend longer compiling a change's
// statements than running them.
const selectForUpdate = statement(
  `SELECT coalesce("watchedUntil" > ${NOW}, false) AS "isWatched" FROM "League" league,
     ${UNLOCK_IF_FROZEN} AS timeout,
     set_config('jit', 'off', true) AS jit
   WHERE id = $1::uuid FOR NO KEY UPDATE OF league`,
  { isWatched: column.boolean },
);

/**
 * Every change but an ordinary move holds its league's lock, and takes it before any other. So
 * changes see each other whole, and cannot deadlock. Says whether the league is watched.
 */
export async function lockLeague(transaction: Transaction, id: string): Promise<boolean> {
  return (await lockLeagueIfFound(transaction, id)) ?? refuseUnknown(["league", id]);
}

/** As `lockLeague`, but gives nothing if the league is gone. */
export async function lockLeagueIfFound(
  transaction: Transaction,
  id: string,
): Promise<boolean | undefined> {
  const [league] = await selectForUpdate(sqlIn(transaction), id);
  return league?.isWatched;
}

/** Takes the watched games that a change has given moves, to be announced once it has committed. */
export type AnnounceGames = (gameIds: readonly string[]) => void;

export type LockedChange<Outcome> = (
  transaction: Transaction,
  league: League,
  announceGames: AnnounceGames,
) => Promise<Outcome>;

/** Runs a change in a transaction that holds the league's lock, and then tells its subscribers. */
export async function withLeagueLocked<Outcome>(
  { database, announce }: Pick<Services, "database" | "announce">,
  id: string,
  change: LockedChange<Outcome>,
): Promise<Outcome> {
  let isWatched = false;
  const watchedGames: string[] = [];
  const outcome = await database.prisma.$transaction(async (transaction) => {
    isWatched = await lockLeague(transaction, id);
    const league = await transaction.league.findUniqueOrThrow({ where: { id } });
    return change(transaction, league, (gameIds) => watchedGames.push(...gameIds));
  });
  if (isWatched) await announce?.({ kind: "league", id });
  for (const gameId of watchedGames) await announce?.({ kind: "game", id: gameId });
  return outcome;
}
