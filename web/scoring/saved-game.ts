import type { Snapshot } from "rollbook/rules";
import type { Game } from "../api/game.ts";
import { Shelf } from "../device/storage.ts";
import { type OwnMove, outbox, tableOf } from "./outbox.ts";

const BATCHES_IN_TRAIL = 30;
const GAMES_KEPT = 5;

/** Moves that the server acknowledged together, and the snapshot that they were made on. */
interface Batch {
  from: Snapshot;
  moves: OwnMove[];
  /** The version that the last of them produced. */
  to: number;
}

/** The server's latest word on a game. */
export interface SavedGame {
  id: string;
  savedAt: number;
  game: Game;
  /** This device's latest moves, with nobody else's between them, so they can be undone offline. */
  trail: Batch[];
  /** Stored with the game that includes them, so no tab can see a move both there and unsent. */
  acknowledged: string[];
}

const shelf = new Shelf<SavedGame>("game");

export function savedGame(id: string): SavedGame | undefined {
  return shelf.get(id);
}

export function saveGame(id: string, offered: Game, batch?: Omit<Batch, "from">): void {
  const before = shelf.get(id);
  if (!before) forgetOtherGames(id, GAMES_KEPT);
  const game = before && before.game.version > offered.version ? before.game : offered;
  let { trail = [], acknowledged = [] } = before ?? {};
  if (before && batch) {
    trail = [...trail, { ...batch, from: before.game.scorebook.snapshot }].slice(-BATCHES_IN_TRAIL);
    acknowledged = batch.moves.map(({ idempotencyKey }) => idempotencyKey);
  }
  if (!isLatestAtItsTable(trail.at(-1), game.scorebook.snapshot)) trail = [];
  const saved = { id, savedAt: Date.now(), game, trail, acknowledged };
  try {
    shelf.set(id, saved);
  } catch {
    makeRoom(id);
    shelf.set(id, { ...saved, trail: [] });
  }
}

/** When storage is full, what the server also has gives way to what it does not. */
export function makeRoom(gameId: string): void {
  forgetOtherGames(gameId, 0);
  for (const saved of shelf.all()) shelf.set(saved.id, { ...saved, trail: [] });
}

function isLatestAtItsTable(
  batch: Batch | undefined,
  { version, tableVersions }: Snapshot,
): boolean {
  const table = tableOf(batch?.moves.at(-1)?.move);
  return batch?.to === ((table && tableVersions?.[table - 1]) ?? version);
}

function forgetOtherGames(gameId: string, latestKept: number): void {
  const latestFirst = shelf.all().sort((a, b) => b.savedAt - a.savedAt);
  for (const { id } of latestFirst.slice(latestKept)) {
    if (id !== gameId && outbox.of(id).length === 0) shelf.delete(id);
  }
}
