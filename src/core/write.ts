import type * as z from "zod";
import { sqlIn, type Transaction } from "../database/database.ts";
import { isUniqueViolation } from "../database/errors.ts";
import { longRunning } from "../database/postgres.ts";
import { Refusal } from "../rules/refusal.ts";
import { authorizeLeague, callerOf, isPerson, lookUpCaller, requireKey } from "./access.ts";
import type { Context } from "./context.ts";
import { type LockedChange, withLeagueLocked } from "./league-lock.ts";
import { Receipt } from "./receipt.ts";
import { IdempotencyKey, type View } from "./types.ts";
import { type Described, type UseCase, useCase } from "./use-case.ts";

const idempotencyKey = IdempotencyKey.optional().describe(
  "Any text that this caller has not sent before, such as a UUID. Sent again, it returns the first answer and changes nothing.",
);

/** A use case that changes something, and is safe to send again with its idempotency key. */
export type Write<Output extends z.ZodType = z.ZodType> = UseCase<z.ZodObject, Output> & {
  readonly input: { shape: { idempotencyKey: typeof idempotencyKey } };
};

/** Stores an answer in the transaction that makes the change, so that both are kept or neither. */
export type KeepAnswer<Answer> = (
  transaction: Transaction,
  leagueId: string | null,
  answer: Answer,
) => Promise<Answer>;

/** The two ways for a write to store its change together with its answer. */
export interface Commit<Answer> {
  /** For a change that is one transaction under a league's lock. */
  inLeague(leagueId: string, change: LockedChange<Answer>): Promise<Answer>;
  keep: KeepAnswer<Answer>;
}

interface Declaration<Input extends z.ZodObject, Output extends z.ZodType>
  extends Described<Input, Output> {
  /** The request or the answer holds players' names, so erasing a player erases the answer. */
  namesPlayers?: true;
  /** The write can end the caller's own key or membership, so a repeat is answered although that is gone. */
  mayEndKey?: true;
  /** The answer holds a secret, so a member gets it again only while she is an organizer. */
  givesSecret?: true;
  /**
   * An organizer changes someone's access. She may have lost her own while she waited for the
   * league's lock, and must not win it back or take another's, so it is checked again under the lock.
   */
  changesAccess?: true;
  /** Its statements can take longer than usual in a large league. */
  isSlow?: true;
  run(
    context: Context,
    input: z.output<Input>,
    commit: Commit<View<Output>>,
  ): Promise<View<Output>>;
}

/** Declares a write. Games and moves do without it, since they store their own idempotency keys. */
export function write<Input extends z.ZodObject, Output extends z.ZodType>(
  name: string,
  declaration: Declaration<Input, Output>,
): Write<Output> {
  type Answer = View<Output>;
  const { run, namesPlayers, mayEndKey, givesSecret, changesAccess, isSlow, ...described } =
    declaration;

  function commitWith(context: Context, receipt?: Receipt<Answer>): Commit<Answer> {
    const { database, services } = context;
    const keep: KeepAnswer<Answer> = async (transaction, leagueId, answer) => {
      await receipt?.store(transaction, { leagueId, namesPlayers: namesPlayers ?? false }, answer);
      return answer;
    };
    return {
      keep,
      inLeague: (leagueId, change) =>
        withLeagueLocked(
          { ...services, database: isSlow ? longRunning(database) : database },
          leagueId,
          async (transaction, league, announceGames) => {
            if (changesAccess) {
              const caller = await lookUpCaller(context, sqlIn(transaction));
              requireKey(caller, leagueId, "ORGANIZER", ["league", leagueId]);
            }
            return keep(transaction, leagueId, await change(transaction, league, announceGames));
          },
        ),
    };
  }

  async function earlierAnswer(
    context: Context,
    receipt: Receipt<Answer>,
  ): Promise<Answer | undefined> {
    const earlier = await receipt.find();
    // A person's token outlasts her membership. That is read afresh, as this write may have made it.
    if (earlier?.leagueId && !mayEndKey && isPerson(await callerOf(context))) {
      context.forget();
      await authorizeLeague(context, givesSecret ? "ORGANIZER" : "VIEWER", earlier.leagueId);
    }
    return earlier?.answer;
  }

  return useCase({
    ...described,
    input: described.input.extend({ idempotencyKey }) as z.ZodObject as z.ZodObject<{
      idempotencyKey: typeof idempotencyKey;
    }>,
    async run(context, { idempotencyKey, ...fields }) {
      const input = fields as z.output<Input>;
      if (idempotencyKey === undefined) return run(context, input, commitWith(context));

      const receipt = new Receipt<Answer>(context, idempotencyKey, [name, input]);
      if (!mayEndKey) await callerOf(context);
      const earlier = await earlierAnswer(context, receipt);
      if (earlier) return earlier;
      try {
        return await run(context, input, commitWith(context, receipt));
      } catch (error) {
        // A duplicate that ran at the same time may have got there first, and so made this one fail.
        const mayHaveLost = error instanceof Refusal || isUniqueViolation(error);
        const winner = mayHaveLost && (await earlierAnswer(context, receipt));
        if (winner) return winner;
        throw error;
      }
    },
  });
}
