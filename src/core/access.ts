import { isoText, NOW, type Sql } from "../database/database.ts";
import type { League } from "../database/generated/client.ts";
import { column, jsonObject, statement } from "../database/statement.ts";
import { refuse } from "../rules/refusal.ts";
import { batchedById, type Context } from "./context.ts";
import { personIdOf, refuseIfBadToken } from "./credential.ts";
import { quote } from "./input.ts";
import { hashSecret } from "./keys.ts";
import { Role, type View } from "./types.ts";

/** What lets a caller into a league: a key, or a membership, which is stored as one. */
export interface LeagueKey {
  id: string;
  leagueId: string;
  role: View<typeof Role>;
  expiresAt: string | null;
  gameId: string | null;
  table: number | null;
}

/** Someone who has signed in. */
export interface Person {
  id: string;
  /** How her rows name her. */
  holder: string;
  memberships: readonly LeagueKey[];
}

export type Caller = LeagueKey | Person | "OPERATOR" | "NOBODY";

/** The least that a caller must be. `PUBLIC` is any of the league's keys, or anyone if it is public. */
export type Need = LeagueKey["role"] | "PUBLIC";

/** What the caller asked for, as a refusal should name it. */
export type Wanted = readonly [noun: string, id: string];

/** SQL that holds while the key `k` is neither revoked nor expired, by the database's clock. */
export const KEY_IS_GOOD = `k."revokedAt" IS NULL AND (k."expiresAt" IS NULL OR k."expiresAt" > ${NOW})`;

/** SQL that holds if the key `k` is the caller's, where $1 is her `holder`. */
export const KEY_IS_CALLERS = `(k."secretHash" = $1 OR k.person = $1)`;

/** SQL that holds while the caller's key with this id may keep this game's score. */
export function keyMayScore(keyId: string, gameId: string): string {
  return `EXISTS (
    SELECT FROM "AccessKey" k WHERE k.id = ${keyId} AND ${KEY_IS_CALLERS} AND ${KEY_IS_GOOD}
      AND k.role <> 'VIEWER' AND (k."gameId" IS NULL OR k."gameId" = ${gameId}))`;
}

const KEY_JSON = jsonObject<LeagueKey>({
  id: "k.id",
  leagueId: 'k."leagueId"',
  role: "k.role",
  expiresAt: isoText('k."expiresAt"'),
  gameId: 'k."gameId"',
  table: 'k."table"',
});

/** SQL for the JSON list of the caller's good keys: one at most, or all of a person's memberships. */
export const CALLERS_KEYS = `
  to_json(ARRAY(SELECT ${KEY_JSON} FROM "AccessKey" k WHERE ${KEY_IS_CALLERS} AND ${KEY_IS_GOOD}))`;

const selectKeys = statement(`SELECT ${CALLERS_KEYS} AS keys`, {
  keys: column.json<LeagueKey[]>(),
});

/** Says who is calling, given what `CALLERS_KEYS` found. */
export function identify({ holder, services }: Context, keys: readonly LeagueKey[]): Caller {
  if (holder === undefined) return "NOBODY";
  refuseIfBadToken(holder);
  const id = personIdOf(holder);
  if (id) return { id, holder, memberships: keys };
  if (keys[0]) return keys[0];
  if (holder === hashSecret(services.operatorKey)) return "OPERATOR";
  refuse(
    "UNAUTHENTICATED",
    "The key is wrong, has expired, or was revoked. Ask the league's organizer for a new one.",
  );
}

/** Reads who is calling afresh. `callerOf` does it once for a request. */
export async function lookUpCaller(
  context: Context,
  sql: Sql = context.database.sql,
): Promise<Caller> {
  if (context.holder === undefined) return "NOBODY";
  refuseIfBadToken(context.holder);
  const [found] = await selectKeys(sql, context.holder);
  return identify(context, found?.keys ?? []);
}

export function isPerson(caller: Caller): caller is Person {
  return typeof caller === "object" && "memberships" in caller;
}

/** The caller's key to this league, or her membership of it. */
export function keyTo(caller: Caller, leagueId: string | undefined): LeagueKey | undefined {
  if (typeof caller === "string") return undefined;
  return (isPerson(caller) ? caller.memberships : [caller]).find(
    (key) => key.leagueId === leagueId,
  );
}

export function callerOf(context: Context): Promise<Caller> {
  return context.once(lookUpCaller);
}

export function refuseUnknown([noun, id]: Wanted): never {
  refuse(
    "NOT_FOUND",
    `No ${noun} with the id ${quote(id)} is open to you. Check the id, and your key or membership.`,
  );
}

/**
 * Gives a stranger the same answer whether or not the thing exists. `scoredGameId` is the game that
 * the caller is making a move in, if she is.
 */
export function requireKey(
  caller: Caller,
  leagueId: string | undefined,
  need: Need,
  wanted: Wanted,
  scoredGameId?: string,
): LeagueKey {
  if (caller === "NOBODY") {
    refuse(
      "UNAUTHENTICATED",
      "This needs a league's key, or a member's token. Send it as `Authorization: Bearer <key>`.",
    );
  }
  if (caller === "OPERATOR") {
    refuse(
      "FORBIDDEN",
      "The operator's key opens nothing inside a league. Use one of the league's keys.",
    );
  }
  const key = keyTo(caller, leagueId) ?? refuseUnknown(wanted);
  if (need !== "PUBLIC" && Role.options.indexOf(key.role) < Role.options.indexOf(need)) {
    refuse(
      "FORBIDDEN",
      `This needs the role ${need}, and yours is ${key.role}. Ask the organizer.`,
    );
  }
  if (need === "SCOREKEEPER" && key.gameId !== null && key.gameId !== scoredGameId) {
    refuse(
      "FORBIDDEN",
      `This key only keeps score in the game ${quote(key.gameId)}. Ask the organizer.`,
    );
  }
  return key;
}

export const loadLeague = batchedById((context, ids) =>
  context.database.prisma.league.findMany({ where: { id: { in: ids }, isImporting: false } }),
);

export async function requireLeague(context: Context, id: string): Promise<League> {
  return (await loadLeague(context, id)) ?? refuseUnknown(["league", id]);
}

/** Checks that the caller may use a thing in a league, and refuses if it was not found. */
export async function authorize<Thing extends { leagueId: string }>(
  context: Context,
  need: Need,
  wanted: Wanted,
  finding: Promise<Thing | undefined> | Thing | undefined,
): Promise<Thing> {
  const [caller, thing] = await Promise.all([callerOf(context), finding]);
  if (thing && need === "PUBLIC" && !keyTo(caller, thing.leagueId)) {
    if ((await loadLeague(context, thing.leagueId))?.isPublic) return thing;
  }
  requireKey(caller, thing?.leagueId, need, wanted);
  return thing as Thing;
}

export async function authorizeLeague(
  context: Context,
  need: Need,
  leagueId: string,
): Promise<void> {
  await authorize(context, need, ["league", leagueId], { leagueId });
}

/** Authorizes the caller, and gives the key by which she is let in. What follows from that key is hers alone. */
export async function authorizedKey(
  context: Context,
  need: LeagueKey["role"],
  leagueId: string,
): Promise<LeagueKey> {
  context.isPersonal = true;
  return requireKey(await callerOf(context), leagueId, need, ["league", leagueId]);
}

export async function authorizePerson(context: Context): Promise<Person> {
  const caller = await callerOf(context);
  if (isPerson(caller)) return caller;
  refuse(
    caller === "NOBODY" ? "UNAUTHENTICATED" : "FORBIDDEN",
    "This needs a signed-in person. Send her token as `Authorization: Bearer <token>`.",
  );
}

export async function authorizeOperator(context: Context): Promise<void> {
  const caller = await callerOf(context);
  if (caller === "OPERATOR") return;
  refuse(
    caller === "NOBODY" ? "UNAUTHENTICATED" : "FORBIDDEN",
    "This needs the operator's key (ROLLBOOK_OPERATOR_KEY). Send it as `Authorization: Bearer <key>`.",
  );
}
