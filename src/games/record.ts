import { type Context, isId } from "../core/context.ts";
import { lockLeague, lockLeagueIfFound } from "../core/league-lock.ts";
import { sqlIn, type Transaction } from "../database/database.ts";
import { column, statement } from "../database/statement.ts";
import { kinds } from "../kinds/index.ts";
import { presentPlayer } from "../leagues/roster.ts";
import { addToTotals, removeResults } from "../leagues/totals.ts";
import { mayAdmit, mayNeedLog } from "../rules/moves.ts";
import type { Scorebook, Snapshot } from "../rules/scorebook.ts";
import { admittedBy } from "./admission.ts";
import { append, lockIfUnchanged, NOT_STORED, type Outcome } from "./append.ts";
import { requireOpenToCaller } from "./closed-games.ts";
import { type Decision, decide, type MoveRequest, type Reading } from "./decide.ts";
import { recall, remember } from "./memory.ts";
import { read, readAndReplay, type Submission } from "./reading.ts";
import { upgradeGame } from "./stored-game.ts";
import { resultRows } from "./tables.ts";

/** How often moves are decided without a lock, in the hope that nobody else moves first. */
const HOPEFUL_ATTEMPTS = 3;

const NOTHING_TO_STORE: Outcome = { isStored: true, isWatched: false, newerSnapshot: null };

interface Recorded {
  decision: Decision;
  isWatched: boolean;
  /** Known only under the league's lock, without which a move adds nothing to its change feed. */
  isLeagueWatched?: boolean;
}

/** Judges and stores moves, up to the first that is refused. Every move comes through here, alone or queued. */
export async function recordMoves(
  context: Context,
  gameId: string,
  requests: readonly MoveRequest[],
): Promise<Decision> {
  const submission = { context, gameId, requests };
  const { decision, isWatched, isLeagueWatched } =
    (await recordHopefully(submission)) ?? (await lockAndRecord(submission));
  remember(context, decision);
  const { announce } = context.services;
  await Promise.all([
    isWatched && announce?.({ kind: "game", id: gameId }),
    isLeagueWatched && announce?.({ kind: "league", id: decision.after.leagueId }),
  ]);
  return decision;
}

function needsLog({ requests }: Submission): boolean {
  return requests.some(({ move }) => mayNeedLog(move.kind));
}

/** Decides without a lock. Gives nothing for moves that may admit a player, or that keep losing races. */
async function recordHopefully(submission: Submission): Promise<Recorded | undefined> {
  const { context, gameId, requests } = submission;
  if (requests.some(({ move }) => mayAdmit(move.kind))) return undefined;
  const { sql } = context.database;
  const isReplayed = needsLog(submission);
  let assumed = isReplayed ? undefined : recall(context, gameId);

  for (let attempt = 1; attempt <= (isReplayed ? 1 : HOPEFUL_ATTEMPTS); attempt++) {
    const decision =
      (assumed && guess(assumed, requests)) ??
      decide(await (isReplayed ? readAndReplay : read)(sql, submission), requests);
    const { isStored, isWatched, isLeagueWatched, newerSnapshot } = await store(context, decision);
    if (isStored) return { decision, isWatched, isLeagueWatched };
    assumed = newerSnapshot ? withSnapshot(decision, newerSnapshot) : undefined;
  }
  return undefined;
}

/**
 * Decides one move on a game that may be out of date, which is never the ground for a refusal.
 * A batch is not guessed, because the write checks only one idempotency key.
 */
function guess(assumed: Reading, requests: readonly MoveRequest[]): Decision | undefined {
  if (requests.length > 1 || assumed.game.endedAt !== null) return undefined;
  const decision = decide(assumed, requests);
  return decision.refusal ? undefined : decision;
}

function withSnapshot({ before, key }: Decision, snapshot: Snapshot): Reading {
  return { game: upgradeGame({ ...before, snapshot }), key, repeats: [] };
}

/** Moves that change a result or take something off the sheet need several statements, and so a lock. */
async function store(
  context: Context,
  decision: Decision,
): Promise<Outcome & Pick<Recorded, "isLeagueWatched">> {
  const { database } = context;
  const { before, after, newMoves, linesRemoved } = decision;
  if (newMoves.length === 0) return NOTHING_TO_STORE;
  if (before.endedAt === null && after.endedAt === null && linesRemoved.length === 0) {
    return append(database.sql, context, decision);
  }
  return database.prisma.$transaction(async (transaction) => {
    const isLeagueWatched = await lockLeagueIfFound(transaction, before.leagueId);
    // The league may be only a memory, so a fresh read decides the refusal.
    if (isLeagueWatched === undefined) return NOT_STORED;
    return { ...(await storeUnderLock(transaction, context, decision)), isLeagueWatched };
  });
}

/** Changes nothing if the game has moved on since the decision. */
async function storeUnderLock(
  transaction: Transaction,
  context: Context,
  decision: Decision,
): Promise<Outcome> {
  const sql = sqlIn(transaction);
  const { id: gameId, leagueId, setup, endedAt } = decision.before;
  await requireOpenToCaller(transaction, { game: decision.before, key: decision.key });

  const removed = decision.linesRemoved.map(({ line }) => line.number);
  if (removed.length > 0) {
    if (!(await lockIfUnchanged(sql, context, decision))) return NOT_STORED;
    await kinds[setup.kind].sheet.remove(transaction, { gameId, number: { in: removed } });
  }
  const outcome = await append(sql, context, decision);
  if (!outcome.isStored) return removed.length === 0 ? outcome : failUnderLock(gameId);

  if (endedAt !== null) await removeResults(transaction, leagueId, gameId);
  const results = resultRows(decision.after, decision.book);
  if (results.length > 0) {
    await transaction.result.createMany({ data: results });
    await addToTotals(transaction, leagueId, [gameId]);
  }
  return outcome;
}

/** Decides under the league's and the game's locks, so the moves cannot lose a race. */
async function lockAndRecord(submission: Submission): Promise<Recorded> {
  const { sql, prisma } = submission.context.database;
  // A log only grows, so it can be replayed before the lock is taken.
  const { game, replayed } = await (needsLog(submission) ? readAndReplay : read)(sql, submission);
  return prisma.$transaction(async (transaction) => {
    const isLeagueWatched = await lockLeague(transaction, game.leagueId);
    return { ...(await recordUnderLock(transaction, submission, replayed)), isLeagueWatched };
  });
}

const lockGame = statement(`SELECT id FROM "Game" WHERE id = $1::uuid FOR NO KEY UPDATE`, {
  id: column.text,
});

/** The caller holds the league's lock, and gives a `replayed` scorebook if a move may need the log. */
export async function recordUnderLock(
  transaction: Transaction,
  submission: Submission,
  replayed?: Scorebook,
): Promise<Recorded> {
  const sql = sqlIn(transaction);
  const { context, gameId, requests } = submission;
  await lockGame(sql, gameId);
  const reading = await (replayed
    ? readAndReplay(sql, submission, replayed)
    : read(sql, submission));
  const admitted = requests.flatMap(({ move }) => admittedBy(move, "playerId")).filter(isId);
  if (admitted.length > 0) {
    const where = { leagueId: reading.game.leagueId, id: { in: [...new Set(admitted)] } };
    reading.newcomers = (await transaction.player.findMany({ where })).map(presentPlayer);
  }

  const decision = decide(reading, requests);
  if (decision.newMoves.length === 0) return { decision, isWatched: false };
  const { isStored, isWatched } = await storeUnderLock(transaction, context, decision);
  return isStored ? { decision, isWatched } : failUnderLock(gameId);
}

function failUnderLock(gameId: string): never {
  throw new Error(`Game ${gameId} changed under its lock.`);
}
