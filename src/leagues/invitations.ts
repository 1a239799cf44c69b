import * as z from "zod";
import { authorize, authorizeLeague, authorizePerson } from "../core/access.ts";
import { batchedById } from "../core/context.ts";
import { hashSecret, newSecret } from "../core/keys.ts";
import { lockLeague } from "../core/league-lock.ts";
import { forwards, pageById, pageOf } from "../core/paging.ts";
import {
  DateTime,
  Id,
  Int,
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
import type { Prisma } from "../database/generated/client.ts";
import { limits } from "../limits.ts";
import { refuse } from "../rules/refusal.ts";
import { lockPerson, requireRoomToJoin } from "./account.ts";
import type { League } from "./league.ts";
import { Membership, presentMembership, WITH_LEAGUE_AND_PLAYER } from "./members.ts";
import { authorizeLastingOrganizer } from "./organizers.ts";
import { requireUnlinkedPlayer } from "./player-links.ts";
import { presentPlayer } from "./roster.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const USUAL_DAYS = 7;

const InvitationId = Id.describe("The invitation's id, which is no secret.");

const Invitation = object(
  "Invitation",
  "An offer to join a league. Its secret is stored only as a hash.",
  {
    id: InvitationId,
    role: Role,
    label: Text.nullable().describe("Whom it is for."),
    player: Player.nullable().describe("The player to whom it links whoever accepts it."),
    usesLeft: Int.describe("How many more people can accept it."),
    expiresAt: DateTime.describe("When it stops working."),
  },
);

type InvitationRow = Prisma.InvitationGetPayload<{ include: { player: true } }>;

function presentInvitation(row: InvitationRow): View<typeof Invitation> {
  const { id, role, label, player, usesLeft, expiresAt } = row;
  return {
    id,
    role,
    label,
    player: player && presentPlayer(player),
    usesLeft,
    expiresAt: expiresAt.toISOString(),
  };
}

function stillOpen(leagueId: string): Prisma.InvitationWhereInput {
  return { leagueId, usesLeft: { gt: 0 }, expiresAt: { gt: new Date() } };
}

/** A label is likely a name, and no organizer can see or revoke an invitation that is used up or expired. */
export async function eraseClosedLabels(
  { invitation }: Transaction,
  leagueId: string,
): Promise<void> {
  await invitation.updateMany({
    where: { leagueId, label: { not: null }, NOT: stillOpen(leagueId) },
    data: { label: null },
  });
}

function requireExpiry(wanted: string | undefined): Date {
  const now = Date.now();
  const time = wanted === undefined ? now + USUAL_DAYS * DAY_MS : Date.parse(wanted);
  if (time > now && time <= now + limits.invitationDays * DAY_MS) return new Date(time);
  refuse(
    "BAD_USER_INPUT",
    `\`expiresAt\` must lie within the next ${limits.invitationDays} days.`,
    {
      field: "expiresAt",
    },
  );
}

export const createInvitation = write("createInvitation", {
  description:
    "Makes a secret with which a signed-in person can join the league. Needs an organizer.",
  changesAccess: true,
  givesSecret: true,
  namesPlayers: true,
  input: z.strictObject({
    leagueId: LeagueId,
    role: Role,
    label: Name.optional().describe("Whom it is for. It becomes her membership's label."),
    playerId: Id.optional().describe("Links whoever accepts it to this player."),
    uses: Int.min(1)
      .max(limits.membersInLeague)
      .default(1)
      .describe("How many people can accept it."),
    expiresAt: DateTime.optional().describe(
      `When it stops working: in ${USUAL_DAYS} days if left out, and in ${limits.invitationDays} at most.`,
    ),
  }),
  example: { role: "SCOREKEEPER", label: "Bea" },
  output: z.strictObject({
    invitation: Invitation.describe("What the league keeps of it."),
    secret: Text.describe("What to give to `acceptInvitation`. It is shown only this once."),
  }),
  async run(context, { uses, expiresAt, ...fields }, commit) {
    const { leagueId, playerId } = fields;
    await authorizeLastingOrganizer(context, leagueId);
    if (!context.services.signIn) {
      refuse("CONFLICT", "Sign-in is off here, so nobody could accept an invitation. Issue a key.");
    }
    if (playerId !== undefined && uses > 1) {
      refuse("BAD_USER_INPUT", "An invitation for a player is for one person. Leave `uses` out.", {
        field: "uses",
      });
    }
    const secret = newSecret("rbi");
    const data = {
      ...fields,
      usesLeft: uses,
      expiresAt: requireExpiry(expiresAt),
      secretHash: hashSecret(secret),
    };
    return commit.inLeague(leagueId, async (transaction) => {
      const { invitation } = transaction;
      if (playerId !== undefined) await requireUnlinkedPlayer(transaction, leagueId, playerId);
      await invitation.deleteMany({ where: { leagueId, expiresAt: { lte: new Date() } } });
      const limit = limits.invitationsInLeague;
      if ((await invitation.count({ where: stillOpen(leagueId) })) >= limit) {
        refuse("LIMIT_EXCEEDED", `A league holds ${limit} open invitations. Revoke one first.`, {
          limit,
        });
      }
      const created = await invitation.create({ data, include: { player: true } });
      return { invitation: presentInvitation(created), secret };
    });
  },
});

export const leagueInvitations = relation({
  description: "The invitations that can still be accepted, oldest first. Needs an organizer.",
  input: z.strictObject(forwards),
  output: pageOf(Invitation),
  async run(context, { id: leagueId }: League, page) {
    await authorizeLeague(context, "ORGANIZER", leagueId);
    return pageById(
      page,
      (query) =>
        context.database.prisma.invitation.findMany({
          ...query,
          where: { ...query.where, ...stillOpen(leagueId) },
          include: { player: true },
        }),
      presentInvitation,
    );
  },
});

const loadInvitation = batchedById((context, ids) =>
  context.database.prisma.invitation.findMany({ where: { id: { in: ids } } }),
);

export const revokeInvitation = write("revokeInvitation", {
  description: "Deletes an invitation. Those who have accepted it stay. Needs an organizer.",
  changesAccess: true,
  input: z.strictObject({ id: InvitationId }),
  output: z.strictObject({ id: Id.describe("The id that the invitation had.") }),
  async run(context, { id }, commit) {
    const finding = loadInvitation(context, id);
    const { leagueId } = await authorize(context, "ORGANIZER", ["invitation", id], finding);
    return commit.inLeague(leagueId, async (transaction) => {
      await transaction.invitation.deleteMany({ where: { id } });
      return { id };
    });
  },
});

export const acceptInvitation = write("acceptInvitation", {
  description:
    "Makes the signed-in person a member. If she is one already, nothing changes, and the invitation is not used up.",
  namesPlayers: true,
  input: z.strictObject({
    secret: Text.max(limits.idLength).describe("The invitation's secret."),
    label: Name.optional().describe(
      "Who she is, for the league's organizers; the invitation's label if left out.",
    ),
  }),
  output: z.strictObject({ membership: Membership.describe("Her membership.") }),
  async run(context, { secret, label }, { keep }) {
    const person = await authorizePerson(context);
    return context.database.prisma.$transaction(async (transaction) => {
      const { accessKey, invitation } = transaction;
      await lockPerson(transaction, person);
      const { id, leagueId } =
        (await invitation.findUnique({ where: { secretHash: hashSecret(secret) } })) ??
        refuseClosed();
      await lockLeague(transaction, leagueId);

      const hers = { leagueId, person: person.holder };
      const include = WITH_LEAGUE_AND_PLAYER;
      let membership = await accessKey.findFirst({ where: hers, include });
      if (!membership) {
        await requireRoomToJoin(transaction, person);
        const offer = await takeOffer(transaction, leagueId, id);
        const data = { ...hers, ...offer, label: label ?? offer.label };
        membership = await accessKey.create({ data, include });
        await eraseClosedLabels(transaction, leagueId);
      }
      return keep(transaction, leagueId, { membership: presentMembership(membership) });
    });
  },
});

/** Uses an invitation once, and gives what it offers. */
async function takeOffer(
  { accessKey, invitation }: Transaction,
  leagueId: string,
  id: string,
): Promise<Pick<InvitationRow, "role" | "label" | "playerId">> {
  const [taken] = await invitation.updateManyAndReturn({
    where: { id, ...stillOpen(leagueId) },
    data: { usesLeft: { decrement: 1 } },
  });
  const { role, label, playerId } = taken ?? refuseClosed();
  const limit = limits.membersInLeague;
  if ((await accessKey.count({ where: { leagueId, person: { not: null } } })) >= limit) {
    refuse("LIMIT_EXCEEDED", `A league holds ${limit} members. Ask the organizer.`, { limit });
  }
  // Someone else may have been linked to the player since. The newcomer then joins without a link.
  const isLinked = playerId !== null && (await accessKey.count({ where: { playerId } })) > 0;
  return { role, label, playerId: isLinked ? null : playerId };
}

function refuseClosed(): never {
  refuse(
    "NOT_FOUND",
    "The invitation is wrong, used up, expired or revoked. Ask the organizer for a new one.",
    { field: "secret" },
  );
}
