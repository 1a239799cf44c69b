import { createContext } from "preact";
import { useContext } from "preact/hooks";
import {
  type League,
  loadProfile,
  loadRoster,
  loadSettings,
  type Profile,
  type RosterEntry,
  type Settings,
} from "../api/league.ts";
import { type Loading, useLoading } from "../ui/loading.tsx";

export const LeagueContext = createContext<League | undefined>(undefined);

export function useLeague(): League {
  return useContext(LeagueContext) as League;
}

/** `useLoading`, for something of the league on screen. */
export function useFromLeague<Data>(
  name: string,
  load: (league: League) => Promise<Data>,
  stamp?: unknown,
): Loading<Data> {
  const league = useLeague();
  return useLoading(`${league.id}/${league.role}/${name}`, () => load(league), stamp);
}

export function useProfile(): Loading<Profile> {
  return useFromLeague("profile", loadProfile);
}

export function useRoster(): Loading<RosterEntry[]> {
  return useFromLeague("roster", loadRoster);
}

export function useSettings(): Loading<Settings> {
  return useFromLeague("settings", loadSettings);
}
