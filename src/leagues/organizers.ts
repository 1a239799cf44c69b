import { authorizedKey } from "../core/access.ts";
import type { Context } from "../core/context.ts";
import { quote } from "../core/input.ts";
import type { Transaction } from "../database/database.ts";
import type { League } from "../database/generated/client.ts";
import { refuse } from "../rules/refusal.ts";

/** Call this under the league's lock, after a change that took someone's access away. */
export async function requireOrganizerLeft(
  transaction: Transaction,
  { id: leagueId, name }: Pick<League, "id" | "name">,
): Promise<void> {
  const where = { leagueId, role: "ORGANIZER", revokedAt: null, expiresAt: null } as const;
  if (await transaction.accessKey.findFirst({ where, select: { id: true } })) return;
  refuse(
    "CONFLICT",
    `That would take the last organizer from ${quote(name)}. First make another member its organizer, or issue an organizer key that does not expire.`,
  );
}

/** A membership does not expire, so a key that does must not be able to grant one. */
export async function authorizeLastingOrganizer(context: Context, leagueId: string): Promise<void> {
  const { expiresAt } = await authorizedKey(context, "ORGANIZER", leagueId);
  if (expiresAt === null) return;
  refuse("FORBIDDEN", "A key that expires cannot invite or change members. Ask the organizer.");
}
