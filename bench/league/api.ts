// The REST calls that set a scene. None of them is timed.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { type Kind, type Move, toQueuedMove } from "../../src/rules/index.ts";
import { fetchJson, post, type Send } from "../harness/http.ts";
import { times } from "../harness/measure.ts";
import { randomBelow, SETUPS } from "../harness/random-games.ts";

export const OPERATOR_KEY = randomUUID();
const MOST_IN_REQUEST = 1000;

export interface League {
  id: string;
  key: string;
  playerIds: string[];
}

export function playerNames(count: number): string[] {
  return times(count, (index) => `Player ${index + 1}`);
}

function inRequests<Item>(items: Item[]): Item[][] {
  return times(Math.ceil(items.length / MOST_IN_REQUEST), (index) =>
    items.slice(index * MOST_IN_REQUEST, (index + 1) * MOST_IN_REQUEST),
  );
}

/** Posts to one of a league's collections, and gives the id of the thing that the answer holds. */
export async function create(
  send: Send,
  { id, key }: League,
  collection: string,
  thing: string,
  body: object,
): Promise<string> {
  const request = post(key, `/leagues/${id}/${collection}`, body);
  const made = (await fetchJson<Record<string, { id: string }>>(send, request))[thing];
  assert(made, `The answer has no ${thing}.`);
  return made.id;
}

export async function addPlayers(send: Send, league: League, all: string[]): Promise<string[]> {
  const ids: string[] = [];
  for (const names of inRequests(all)) {
    const request = post(league.key, `/leagues/${league.id}/players`, { names });
    const { players } = await fetchJson<{ players: { id: string }[] }>(send, request);
    ids.push(...players.map(({ id }) => id));
  }
  return ids;
}

export const NEW_LEAGUE = { name: "Benchmark", timeZone: "UTC" };

export async function newLeague(send: Send, players = 12): Promise<League> {
  const created = await fetchJson<{ league: { id: string }; organizerKey: string }>(
    send,
    post(OPERATOR_KEY, "/leagues", NEW_LEAGUE),
  );
  const league = { id: created.league.id, key: created.organizerKey, playerIds: [] };
  return { ...league, playerIds: await addPlayers(send, league, playerNames(players)) };
}

/** Says whether one request was enough. */
export async function deleteLeague(send: Send, { id, key }: League): Promise<boolean> {
  const request = { method: "DELETE", path: `/v1/leagues/${id}?name=${NEW_LEAGUE.name}`, key };
  return (await fetchJson<{ isDone: boolean }>(send, request)).isDone;
}

export function tableFor({ playerIds }: League, kind: Kind): string[] {
  return playerIds.slice(0, SETUPS[kind].players);
}

/** Starts a game among the league's first players, and makes its first moves. */
export async function startGame(
  send: Send,
  league: League,
  kind: Kind,
  { moves = [], ...setup }: { moves?: Move[]; [field: string]: unknown } = {},
): Promise<string> {
  const body = { playerIds: tableFor(league, kind), idempotencyKey: randomUUID(), ...setup };
  const id = await create(send, league, `${kind.toLowerCase()}-games`, "game", body);
  for (const batch of inRequests(moves)) {
    const request = post(league.key, `/games/${id}/moves`, { moves: queued(league, batch) });
    const { refusal } = await fetchJson<{ refusal: { message: string } | null }>(send, request);
    assert(!refusal, refusal?.message);
  }
  return id;
}

export function queued({ playerIds }: League, moves: Move[]): object[] {
  return moves.map((move) => toQueuedMove(move, playerIds, { idempotencyKey: randomUUID() }));
}

/** Random paper cards that add up. */
export function cardsFor(league: League, kind: Kind): object[] {
  const table = tableFor(league, kind);
  if (kind === "FARKLE") {
    return table.map((playerId, seat) => ({
      playerId,
      total: (seat === 0 ? 10_000 : 500) + 50 * randomBelow(100),
    }));
  }
  const winners = times(6, () => randomBelow(table.length));
  return table.map((playerId, seat) => {
    const wins = winners.filter((winner) => winner === seat).length;
    const points = 21 * wins + randomBelow(60);
    return { playerId, wins, losses: 6 - wins, buncos: randomBelow(wins + 1), points };
  });
}
