import * as z from "zod";
import { authorize, authorizeLeague, authorizePerson, refuseUnknown } from "../core/access.ts";
import { batchedById, type Context } from "../core/context.ts";
import { forwards, type Page, type PageRequest, pageById, pageOf } from "../core/paging.ts";
import {
  DateTime,
  Id,
  LeagueId,
  Name,
  object,
  Player,
  Role,
  Text,
  type View,
} from "../core/types.ts";
import { relation } from "../core/use-case.ts";
import { write } from "../core/write.ts";
import type { Transaction } from "../database/database.ts";
import type { League as LeagueRow, Prisma } from "../database/generated/client.ts";
import { League, presentLeague } from "./league.ts";
import { authorizeLastingOrganizer, requireOrganizerLeft } from "./organizers.ts";
import { requireUnlinkedPlayer } from "./player-links.ts";
import { presentPlayer } from "./roster.ts";

// A membership is stored as a key that a person holds in place of a secret. So the one access check,
// and the one statement that stores a move, serve keys and people alike.

const MembershipId = Id.describe("The membership's id.");

export const Membership = object("Membership", "A signed-in person's place in one league.", {
  id: MembershipId,
  role: Role,
  label: Text.nullable().describe("Who she is, for the league's organizers."),
  joinedAt: DateTime.describe("When she joined."),
  league: League.describe("The league."),
  player: Player.nullable().describe("The player that she is, if she is linked to one."),
});
export type Membership = View<typeof Membership>;

export const Memberships = pageOf(Membership);

export const WITH_LEAGUE_AND_PLAYER = { league: true, player: true } as const;
type MembershipRow = Prisma.AccessKeyGetPayload<{ include: typeof WITH_LEAGUE_AND_PLAYER }>;

export function presentMembership(row: MembershipRow): Membership {
  const { id, role, label, createdAt, league, player } = row;
  return {
    id,
    role,
    label,
    joinedAt: createdAt.toISOString(),
    league: presentLeague(league),
    player: player && presentPlayer(player),
  };
}

export const loadMembership = batchedById((context, ids) =>
  context.database.prisma.accessKey.findMany({
    where: { id: { in: ids }, person: { not: null } },
    include: WITH_LEAGUE_AND_PLAYER,
  }),
);

export function pageOfMemberships(
  { database }: Context,
  page: PageRequest,
  where: Prisma.AccessKeyWhereInput,
): Promise<Page<Membership>> {
  return pageById(
    page,
    (query) =>
      database.prisma.accessKey.findMany({
        ...query,
        where: { ...query.where, ...where },
        include: WITH_LEAGUE_AND_PLAYER,
      }),
    presentMembership,
  );
}

export const leagueMembers = relation({
  description: "The people who have joined the league, oldest first. Needs an organizer.",
  input: z.strictObject(forwards),
  output: Memberships,
  async run(context, { id: leagueId }: League, page) {
    await authorizeLeague(context, "ORGANIZER", leagueId);
    return pageOfMemberships(context, page, { leagueId, person: { not: null } });
  },
});

/** Authorizes an organizer to change a membership, and gives its league's id. */
async function authorizeChange(context: Context, id: string): Promise<string> {
  const finding = loadMembership(context, id);
  const { leagueId } = await authorize(context, "ORGANIZER", ["membership", id], finding);
  await authorizeLastingOrganizer(context, leagueId);
  return leagueId;
}

export const updateMember = write("updateMember", {
  description:
    "Changes a member's role, label or player at once. Needs an organizer, and leaves the league at least one.",
  changesAccess: true,
  namesPlayers: true,
  input: z.strictObject({
    id: MembershipId,
    role: Role.optional(),
    label: Name.optional().describe("Who she is, for the league's organizers."),
    playerId: Id.optional().describe("The player that she is. Empty text removes the link."),
  }),
  output: z.strictObject({ membership: Membership.describe("The membership as it now is.") }),
  async run(context, { id, playerId, ...changes }, commit) {
    const leagueId = await authorizeChange(context, id);
    return commit.inLeague(leagueId, async (transaction, league) => {
      if (playerId) await requireUnlinkedPlayer(transaction, leagueId, playerId, id);
      const data = { ...changes, playerId: playerId === "" ? null : playerId };
      await transaction.accessKey.updateMany({ where: { id }, data });
      await requireOrganizerLeft(transaction, league);
      const changed = await transaction.accessKey.findUnique({
        where: { id },
        include: WITH_LEAGUE_AND_PLAYER,
      });
      return { membership: presentMembership(changed ?? refuseUnknown(["membership", id])) };
    });
  },
});

const Ended = z.strictObject({ id: Id.describe("The id that the membership had.") });

async function endMembership(
  transaction: Transaction,
  league: LeagueRow,
  id: string,
): Promise<View<typeof Ended>> {
  await transaction.accessKey.deleteMany({ where: { id } });
  await requireOrganizerLeft(transaction, league);
  return { id };
}

export const removeMember = write("removeMember", {
  description:
    "Ends a membership at once. Her player and games stay. Needs an organizer, and leaves the league at least one.",
  changesAccess: true,
  mayEndKey: true,
  input: z.strictObject({ id: MembershipId }),
  output: Ended,
  async run(context, { id }, commit) {
    const leagueId = await authorizeChange(context, id);
    return commit.inLeague(leagueId, (transaction, league) =>
      endMembership(transaction, league, id),
    );
  },
});

export const leaveLeague = write("leaveLeague", {
  description:
    "Ends the signed-in person's own membership, unless she is the last organizer. Her player and games stay.",
  mayEndKey: true,
  input: z.strictObject({ leagueId: LeagueId }),
  output: Ended,
  async run(context, { leagueId }, commit) {
    const { memberships } = await authorizePerson(context);
    const hers = memberships.find((membership) => membership.leagueId === leagueId);
    const id = hers?.id ?? refuseUnknown(["league", leagueId]);
    return commit.inLeague(leagueId, (transaction, league) =>
      endMembership(transaction, league, id),
    );
  },
});
