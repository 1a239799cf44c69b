import { batch, signal } from "@preact/signals-core";
import {
  type LogEntry,
  Scorebook,
  type Setup,
  type SheetLine,
  type Snapshot,
} from "../../rules/index.ts";
import type { Rollbook } from "../rollbook.ts";
import { type Game, loadLogPage } from "./calls.ts";
import type { LoggedMove } from "./logged-move.ts";
import { type NamedMove, numbered } from "./players.ts";
import { MOVES_IN_PAGE, type SavedGames, type SavedMove } from "./saved-games.ts";

/** The game may move on while a page is asked for, so it takes a few more moves than are missing. */
const SPARE_MOVES = 10;

export const LOG_MISSING =
  "This device is still reading the game. Try again once it is up to date.";

export interface Entry extends LogEntry {
  /** At a club night, for a move that belongs to no table: the tables that it changed. */
  changedTables?: number[];
}

/** A log from its first move, and the sheet that it leads to. */
export interface Replayed {
  entries: Entry[];
  sheet: SheetLine[];
  /** In Bunco, the game as the last round but one began. Nearly every undo stops short of it. */
  checkpoint?: Snapshot;
}

interface Replay {
  book: Scorebook;
  entries: Entry[];
  /** For each Bunco round, the game before its first move. */
  roundStarts: Snapshot[];
}

/** This device's copy of a game's log. With it, any undo or correction can be worked out offline. */
export class GameLog {
  readonly #saved: SavedGames;
  readonly #gameId: string;
  /** By their numbers, less one. There are holes while pages are on their way. */
  readonly #moves: SavedMove[] = [];
  /** How many moves come before the first hole. */
  #length = 0;
  readonly #changes = signal(0);
  /** How far back the reading has got, so that it goes on from there after a failure. */
  #cursor: string | null | undefined;
  /** The replay so far, which is kept so that a new move costs the same however long the log is. */
  #replay: Replay | undefined;

  constructor(saved: SavedGames, gameId: string) {
    this.#saved = saved;
    this.#gameId = gameId;
  }

  /** Takes moves in any order, and any number of times. */
  add(moves: readonly LoggedMove[], playerIds: readonly string[]): void {
    this.#readSaved();
    // After a restore, a number can belong to another move than the one that was kept.
    const differs = ({ number, madeAt }: LoggedMove): boolean => {
      const kept = this.#moves[number - 1];
      return kept !== undefined && kept.madeAt !== Date.parse(madeAt);
    };
    if (moves.some(differs)) this.forget();
    const firstPage = Math.floor(this.#length / MOVES_IN_PAGE);
    for (const { number, madeAt, ...fields } of moves) {
      const { move, newcomers } = numbered(fields as NamedMove, playerIds);
      // One of this device's moves may name a player who has been merged away. It is then read.
      if (newcomers.length > 0) continue;
      this.#moves[number - 1] ??= { move, madeAt: Date.parse(madeAt) };
    }
    if (!this.#skipToHole()) return;
    this.#changes.value++;
    try {
      for (let page = firstPage; page * MOVES_IN_PAGE < this.#length; page++) {
        const end = Math.min((page + 1) * MOVES_IN_PAGE, this.#length);
        this.#saved.saveLogPage(this.#gameId, page, this.#moves.slice(page * MOVES_IN_PAGE, end));
      }
    } catch {
      // Storage is full. The copy in memory serves until the program ends.
    }
  }

  forget(): void {
    this.#moves.length = 0;
    this.#length = 0;
    this.#cursor = undefined;
    this.#replay = undefined;
    batch(() => {
      this.#saved.forgetLog(this.#gameId);
      this.#changes.value++;
    });
  }

  /** Reads whatever is missing of a game's log. */
  async catchUp(client: Rollbook, { version }: Game): Promise<void> {
    this.#readSaved();
    while (this.#length < version) {
      const last = Math.min(version - this.#length + SPARE_MOVES, MOVES_IN_PAGE);
      const range = { last, before: this.#cursor };
      const { moves: page, scorebook } = await loadLogPage(client, this.#gameId, range);
      this.add(page.nodes, scorebook.playerIds);
      // A log that was restored meanwhile may never reach this version.
      if (!range.before && (page.nodes.at(-1)?.number ?? 0) < version) return;
      const hasEarlierHole = (page.nodes[0]?.number ?? 0) > this.#length;
      this.#cursor = hasEarlierHole ? page.pageInfo.startCursor : undefined;
    }
  }

  /** The log as far as this version of the game, unless some of that is missing. */
  replayTo({ version, scorebook }: Game): Replayed | undefined {
    void this.#changes.value;
    if (this.#length < version) this.#readSaved();
    if (this.#length < version) return undefined;
    const { book, entries, roundStarts } = this.#replayBefore(version, scorebook.setup);
    for (const { move, madeAt } of this.#moves.slice(book.version, version)) {
      const before = book.snapshot;
      const entry: Entry = book.play(move, { madeAt });
      if ((entry.verdict.round ?? 0) > roundStarts.length) roundStarts.push(before);
      if (!entry.verdict.table) entry.changedTables = changedBy(entry, book);
      entries.push(entry);
    }
    return { entries: [...entries], sheet: book.sheet(), checkpoint: roundStarts.at(-2) };
  }

  #replayBefore(version: number, setup: Setup): Replay {
    if (!this.#replay || this.#replay.book.version > version) {
      this.#replay = { book: Scorebook.start(setup), entries: [], roundStarts: [] };
    }
    return this.#replay;
  }

  /** Takes in what an earlier visit, or another tab, has stored. */
  #readSaved(): void {
    do {
      const page = Math.floor(this.#length / MOVES_IN_PAGE);
      this.#saved.logPage(this.#gameId, page).forEach((move, index) => {
        this.#moves[page * MOVES_IN_PAGE + index] ??= move;
      });
    } while (this.#skipToHole());
  }

  /** Says whether the log has grown. */
  #skipToHole(): boolean {
    const before = this.#length;
    while (this.#moves[this.#length]) this.#length++;
    return this.#length > before;
  }
}

function changedBy({ number }: LogEntry, book: Scorebook): number[] | undefined {
  return book.snapshot.tableVersions?.flatMap((at, index) => (at === number ? index + 1 : []));
}

/** Leaves out each move that one of the others undid, and that undo. */
export function standing<Each extends LogEntry>(entries: readonly Each[]): Each[] {
  const numbers = new Set(entries.map(({ number }) => number));
  const undone = new Set(entries.map(({ verdict }) => verdict.undid));
  return entries.filter(
    ({ number, verdict }) => !undone.has(number) && !numbers.has(verdict.undid ?? 0),
  );
}
