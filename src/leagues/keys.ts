import * as z from "zod";
import {
  authorize,
  authorizedKey,
  authorizeLeague,
  authorizeOperator,
  refuseUnknown,
  requireLeague,
} from "../core/access.ts";
import { batchedById, type Context } from "../core/context.ts";
import { hashSecret, newSecret } from "../core/keys.ts";
import { forwards, pageById, pageOf } from "../core/paging.ts";
import { DateTime, Id, LeagueId, Name, object, Role, Text, type View } from "../core/types.ts";
import { relation } from "../core/use-case.ts";
import { write } from "../core/write.ts";
import type { Transaction } from "../database/database.ts";
import type { AccessKey as KeyRow } from "../database/generated/client.ts";
import { limits } from "../limits.ts";
import { refuse } from "../rules/refusal.ts";
import { requireScope, Scope, WantedScope } from "./key-scope.ts";
import type { League } from "./league.ts";
import { requireOrganizerLeft } from "./organizers.ts";

export const AccessKey = object(
  "AccessKey",
  "A key to a league. Its secret is stored only as a hash.",
  {
    id: Id.describe("The key's id, which is no secret."),
    role: Role,
    label: Text.nullable().describe("Whose it is, or what it is for."),
    createdAt: DateTime.describe("When it was issued."),
    revokedAt: DateTime.nullable().describe("When it was revoked, if it was."),
    ...Scope.shape,
  },
);
type AccessKey = View<typeof AccessKey>;

const Label = Name.describe("Whose it is, or what it is for.");

const IssuedKey = object("CreateAccessKeyPayload", "A new key.", {
  accessKey: AccessKey.describe("What the league keeps of it."),
  secret: Text.describe(
    "What to send as `Authorization: Bearer <secret>`. It is shown only this once.",
  ),
});

export function presentKey(key: KeyRow): AccessKey {
  const { id, role, label, createdAt, revokedAt, expiresAt, gameId, table } = key;
  return {
    id,
    role,
    label,
    createdAt: createdAt.toISOString(),
    revokedAt: revokedAt?.toISOString() ?? null,
    expiresAt: expiresAt?.toISOString() ?? null,
    gameId,
    table,
  };
}

export const loadKey = batchedById((context, ids) =>
  context.database.prisma.accessKey.findMany({ where: { id: { in: ids } } }),
);

export async function issueKey(
  transaction: Transaction,
  leagueId: string,
  role: AccessKey["role"],
  more: Partial<Scope> & { label?: string } = {},
): Promise<View<typeof IssuedKey>> {
  const secret = newSecret();
  const key = await transaction.accessKey.create({
    data: { leagueId, role, ...more, secretHash: hashSecret(secret) },
  });
  return { accessKey: presentKey(key), secret };
}

export const createAccessKey = write("createAccessKey", {
  description:
    "Issues a key, which may be limited to a time, a game or a table. Needs an organizer's key.",
  changesAccess: true,
  givesSecret: true,
  input: z.strictObject({
    leagueId: LeagueId,
    role: Role,
    label: Label.optional(),
    ...WantedScope.shape,
  }),
  output: IssuedKey,
  async run(context, { leagueId, role, label, ...wanted }, commit) {
    const issuer = await authorizedKey(context, "ORGANIZER", leagueId);
    return commit.inLeague(leagueId, async (transaction) => {
      const scope = await requireScope(transaction, issuer, role, wanted);
      const unexpired = [{ expiresAt: null }, { expiresAt: { gt: new Date() } }];
      const active = await transaction.accessKey.count({
        where: { leagueId, person: null, revokedAt: null, OR: unexpired },
      });
      if (active >= limits.activeKeysInLeague) {
        refuse(
          "LIMIT_EXCEEDED",
          `A league holds at most ${limits.activeKeysInLeague} keys. Revoke one first.`,
          { limit: limits.activeKeysInLeague },
        );
      }
      return issueKey(transaction, leagueId, role, { label, ...scope });
    });
  },
});

/** Gives the key's league. A membership is stored as a key, but is not changed as one. */
async function authorizeChange(context: Context, id: string): Promise<string> {
  const finding = loadKey(context, id).then((key) => (key?.person ? undefined : key));
  return (await authorize(context, "ORGANIZER", ["key", id], finding)).leagueId;
}

async function readKey({ accessKey }: Transaction, id: string): Promise<AccessKey> {
  return presentKey((await accessKey.findUnique({ where: { id } })) ?? refuseUnknown(["key", id]));
}

export const updateAccessKey = write("updateAccessKey", {
  description: "Changes a key's label, even if the key no longer works. Needs an organizer.",
  changesAccess: true,
  namesPlayers: true,
  input: z.strictObject({ id: AccessKey.shape.id, label: Label }),
  output: z.strictObject({ accessKey: AccessKey.describe("The key as it now is.") }),
  async run(context, { id, label }, commit) {
    const leagueId = await authorizeChange(context, id);
    return commit.inLeague(leagueId, async (transaction) => {
      await transaction.accessKey.updateMany({ where: { id }, data: { label } });
      return { accessKey: await readKey(transaction, id) };
    });
  },
});

export const revokeAccessKey = write("revokeAccessKey", {
  description:
    "Revokes a key at once. Needs an organizer, and leaves the league at least one whose access does not expire.",
  changesAccess: true,
  mayEndKey: true,
  input: z.strictObject({ id: AccessKey.shape.id }),
  output: z.strictObject({ accessKey: AccessKey.describe("The revoked key.") }),
  async run(context, { id }, commit) {
    const leagueId = await authorizeChange(context, id);
    return commit.inLeague(leagueId, async (transaction, league) => {
      await transaction.accessKey.updateMany({
        where: { id, revokedAt: null },
        data: { revokedAt: new Date() },
      });
      await requireOrganizerLeft(transaction, league);
      return { accessKey: await readKey(transaction, id) };
    });
  },
});

export const replaceOrganizerKey = write("replaceOrganizerKey", {
  description:
    "For a lost key: revokes a league's organizer keys and organizer invitations, and issues a new key. Needs the operator's key.",
  input: z.strictObject({ leagueId: LeagueId }),
  output: IssuedKey,
  async run(context, { leagueId }, commit) {
    await authorizeOperator(context);
    await requireLeague(context, leagueId);
    return commit.inLeague(leagueId, async (transaction) => {
      await transaction.accessKey.updateMany({
        where: { leagueId, role: "ORGANIZER", person: null, revokedAt: null },
        data: { revokedAt: new Date() },
      });
      await transaction.invitation.deleteMany({ where: { leagueId, role: "ORGANIZER" } });
      return issueKey(transaction, leagueId, "ORGANIZER");
    });
  },
});

export const leagueKeys = relation({
  description: "The league's keys, revoked ones too, oldest first. Needs an organizer's key.",
  input: z.strictObject(forwards),
  output: pageOf(AccessKey),
  async run(context, { id: leagueId }: League, page) {
    await authorizeLeague(context, "ORGANIZER", leagueId);
    const { accessKey } = context.database.prisma;
    return pageById(
      page,
      (query) =>
        accessKey.findMany({ ...query, where: { ...query.where, leagueId, person: null } }),
      presentKey,
    );
  },
});
