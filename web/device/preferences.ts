import { Shelf } from "./storage.ts";

/** How this device is used in one league. */
export interface Preferences {
  /** Bunco: the table that it scores. */
  table?: number;
  isMuted?: boolean;
  /** Farkle: the one player whose turns it scores. */
  ownerId?: string;
  showsOdds?: boolean;
  isPractice?: boolean;
}

const shelf = new Shelf<Preferences>("preferences");

export function preferencesIn(leagueId: string): Preferences {
  return shelf.get(leagueId) ?? {};
}

export function prefer(leagueId: string, changes: Preferences): void {
  shelf.set(leagueId, { ...preferencesIn(leagueId), ...changes });
}
