import type { GameStatus, Kind } from "rollbook/rules";
import { PAGE_INFO, type Page } from "./client.ts";
import type { GameSummary, LeagueApi, Player } from "./league.ts";
import { PLAYER } from "./player.ts";

export interface EventSummary {
  id: string;
  name: string;
  day: string;
  host: Player | null;
  /** Null for a visitor to a public league, as is the note. */
  place: string | null;
}

export interface LeagueEvent extends EventSummary {
  note: string | null;
  stages: Stage[];
  ranking: { rank: number; player: Player; stage: number; place: number | null }[];
}

export interface Stage {
  number: number;
  games: EventGame[];
  /** How many places of each game went on. */
  advancedPlaces: number | null;
  changes: { gameId: string; wouldAdvance: Player[]; wouldNotAdvance: Player[] }[];
}

export interface EventGame {
  id: string;
  kind: Kind;
  status: GameStatus;
  version: number;
  scorecards: Scorecard[];
}

export interface Scorecard {
  player: Player;
  rank: number;
  hasLeft: boolean;
  /** Her Ws in Bunco, and her total in Farkle. */
  score: number;
}

/** Where a new game is to go. */
export interface Placement {
  eventId: string;
  stage: number;
}

type EventName = Pick<EventSummary, "id" | "name">;

export interface PlacedGame extends GameSummary {
  placement: { event: EventName } | null;
}

const SUMMARY = { id: true, name: true, day: true, host: PLAYER, place: true } as const;
const PLACEMENT = { event: { id: true, name: true } } as const;
const SCORECARD = { player: PLAYER, rank: true, hasLeft: true } as const;
export const EVENT_GAME = {
  id: true,
  kind: true,
  status: true,
  version: true,
  "... on BuncoGame": { scorecards: { ...SCORECARD, "score: wins": true } },
  "... on FarkleGame": { scorecards: { ...SCORECARD, "score: total": true } },
} as const;

/** The latest day comes first, so planned events come before past ones. */
export async function loadEvents(
  { api, id }: LeagueApi,
  after?: string,
): Promise<Page<EventSummary>> {
  const events = { $: { first: 20, after }, nodes: SUMMARY, pageInfo: PAGE_INFO };
  return (await api.query("league", { id }, { events })).events;
}

const GAMES_IN_PAGE = 20;
const PLACED_GAME = {
  id: true,
  kind: true,
  status: true,
  playedAt: true,
  winners: PLAYER,
  placement: PLACEMENT,
} as const;

export async function loadGames({ api, id }: LeagueApi, after?: string): Promise<Page<PlacedGame>> {
  const games = { $: { first: GAMES_IN_PAGE, after }, nodes: PLACED_GAME, pageInfo: PAGE_INFO };
  return (await api.query("league", { id }, { games })).games;
}

/** Reads only as far back as the caller goes. */
export function gamesLatestFirst({ api, id }: LeagueApi): AsyncIterable<PlacedGame> {
  const games = { $: { first: GAMES_IN_PAGE }, nodes: PLACED_GAME };
  return api.paginate("league", { id }, { games });
}

export function loadEvent({ api }: LeagueApi, id: string): Promise<LeagueEvent> {
  return api.query(
    "event",
    { id },
    {
      ...SUMMARY,
      note: true,
      stages: {
        number: true,
        advancedPlaces: true,
        changes: { gameId: true, wouldAdvance: PLAYER, wouldNotAdvance: PLAYER },
        games: EVENT_GAME,
      },
      ranking: { rank: true, player: PLAYER, stage: true, place: true },
    },
  );
}

export async function loadEventOf({ api }: LeagueApi, id: string): Promise<EventName | null> {
  const { placement } = await api.query("game", { id }, { placement: PLACEMENT });
  return placement?.event ?? null;
}
