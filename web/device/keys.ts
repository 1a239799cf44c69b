import { Api, hasCode } from "../api/client.ts";
import { type League, type Role, roles } from "../api/league.ts";
import { leagueHref } from "./route.ts";
import { Shelf } from "./storage.ts";

export interface Membership {
  id: string;
  name: string;
  role: Role;
  key: string;
  keyId: string;
}

export const memberships = new Shelf<Membership>("league");
const installationKeys = new Shelf<string>("installation");

export function operatorKey(): string | undefined {
  return installationKeys.get("operator");
}

export function leagueWithId(id: string): League {
  const { key, role } = memberships.get(id) ?? {};
  const canOrganize = role === "ORGANIZER";
  return {
    id,
    api: new Api(key),
    role,
    canOrganize,
    canScore: canOrganize || role === "SCOREKEEPER",
  };
}

/** Finds out what a key opens, stores it, and says where to go next. */
export async function acceptKey(key: string): Promise<string> {
  const offered = await membershipOf(key);
  if (!offered) {
    installationKeys.set("operator", key);
    return "#/";
  }
  const held = memberships.get(offered.id);
  // An organizer who tries a viewer's link must not lose her own key by it.
  const keepsHers =
    held && roles.indexOf(held.role) > roles.indexOf(offered.role) && (await stillWorks(held.key));
  if (!keepsHers) memberships.set(offered.id, offered);
  return leagueHref(offered.id);
}

/** Undefined for the operator's key, the only one that is right and belongs to no league. */
async function membershipOf(key: string): Promise<Membership | undefined> {
  if (!/^[!-~]+$/.test(key))
    throw new Error("That is not a key. Paste the whole link, or the key alone.");
  const { viewer } = await new Api(key).query<{
    viewer: { keyId: string; role: Role; league: { id: string; name: string } } | null;
  }>("{ viewer { keyId role league { id name } } }");
  return viewer ? { ...viewer.league, role: viewer.role, keyId: viewer.keyId, key } : undefined;
}

async function stillWorks(key: string): Promise<boolean> {
  try {
    await membershipOf(key);
    return true;
  } catch (error) {
    if (hasCode(error, "UNAUTHENTICATED")) return false;
    throw error;
  }
}
