import * as z from "zod";
import { authorizePerson, callerOf, isPerson, type Person } from "../core/access.ts";
import { lockLeagueIfFound, UNLOCK_IF_FROZEN } from "../core/league-lock.ts";
import { forwards } from "../core/paging.ts";
import { Id, Int, NoInput, object } from "../core/types.ts";
import { relation, useCase } from "../core/use-case.ts";
import { write } from "../core/write.ts";
import { sqlIn, type Transaction } from "../database/database.ts";
import type { League as LeagueRow } from "../database/generated/client.ts";
import { column, statement } from "../database/statement.ts";
import { costs, limits } from "../limits.ts";
import { refuse } from "../rules/refusal.ts";
import { Memberships, pageOfMemberships } from "./members.ts";
import { requireOrganizerLeft } from "./organizers.ts";

// A person has no row of her own. Her account is her memberships, and the record of the
// leagues that she created.

export const Me = object("Person", "Someone who has signed in.", {
  id: Id.describe("The same in all her tokens. It is a hash of the provider's name for her."),
});

export const getMe = useCase({
  description: "The signed-in person, or null if no token was sent.",
  input: NoInput,
  output: Me.nullable(),
  async run(context) {
    const caller = await callerOf(context);
    return isPerson(caller) ? { id: caller.id } : null;
  },
});

export const myMemberships = relation({
  description: "The signed-in person's leagues, in the order in which she joined them.",
  input: z.strictObject(forwards),
  output: Memberships,
  run: async (context, _: unknown, page) =>
    pageOfMemberships(context, page, { person: (await authorizePerson(context)).holder }),
});

const takeLock = statement(
  `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))::text AS locked
   FROM ${UNLOCK_IF_FROZEN}`,
  { locked: column.text },
);

/** Makes one person's joins and her account's deletion take turns. It comes before any league's lock. */
export async function lockPerson(transaction: Transaction, { holder }: Person): Promise<void> {
  await takeLock(sqlIn(transaction), holder);
}

export async function requireRoomToJoin(transaction: Transaction, person: Person): Promise<void> {
  const limit = limits.membershipsOfPerson;
  if ((await transaction.accessKey.count({ where: { person: person.holder } })) < limit) return;
  refuse("LIMIT_EXCEEDED", `A person can be in ${limit} leagues. Leave one first.`, { limit });
}

/** Creates a league with the person as its organizer. */
export async function foundLeague(
  transaction: Transaction,
  person: Person,
  data: Pick<LeagueRow, "name" | "timeZone">,
): Promise<LeagueRow> {
  const { holder } = person;
  const limit = limits.leaguesCreatedByPerson;
  await lockPerson(transaction, person);
  if ((await transaction.founder.count({ where: { person: holder } })) >= limit) {
    refuse("LIMIT_EXCEEDED", `A person can create ${limit} leagues. Delete one first.`, { limit });
  }
  await requireRoomToJoin(transaction, person);
  return transaction.league.create({
    data: {
      ...data,
      founder: { create: { person: holder } },
      keys: { create: { role: "ORGANIZER", person: holder } },
    },
  });
}

export const deleteAccount = write("deleteAccount", {
  description:
    "Forgets the signed-in person: she leaves all her leagues, unless she is the last organizer of one. Her players and games stay.",
  cost: costs.heavyMutation,
  input: NoInput,
  output: z.strictObject({ leaguesLeft: Int.describe("How many leagues she was in.") }),
  async run(context, _, { keep }) {
    const person = await authorizePerson(context);
    const hers = { person: person.holder };
    return context.database.prisma.$transaction(async (transaction) => {
      const { league, accessKey, founder } = transaction;
      await lockPerson(transaction, person);
      // Locks are taken in the order of their ids, so that two deletions cannot deadlock.
      const findLeagues = (): Promise<Pick<LeagueRow, "id" | "name">[]> =>
        league.findMany({
          where: { keys: { some: hers } },
          orderBy: { id: "asc" },
          select: { id: true, name: true },
        });
      for (const { id } of await findLeagues()) await lockLeagueIfFound(transaction, id);
      // A league may have been deleted while she waited for its lock.
      const leagues = await findLeagues();
      const { count } = await accessKey.deleteMany({ where: hers });
      for (const left of leagues) await requireOrganizerLeft(transaction, left);
      await founder.deleteMany({ where: hers });
      return keep(transaction, null, { leaguesLeft: count });
    });
  },
});
