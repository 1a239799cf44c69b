import type { LogEntry } from "../../rules/index.ts";
import type { Game } from "./calls.ts";
import { Outbox, type OwnMove } from "./outbox.ts";
import { type NamedMove, renamed } from "./players.ts";
import { playersIn } from "./projection.ts";
import { Shelf, type TextStorage } from "./storage.ts";

const GAMES_KEPT = 3;
const BATCHES_REMEMBERED = 50;
export const MOVES_IN_PAGE = 200;

/** The server's latest word on a game. Every unsent move was made on top of it. */
export interface SavedGame {
  id: string;
  savedAt: number;
  game: Game;
  /** Stored with the game that includes them, so no tab can see a move both there and unsent. */
  acknowledged: string[];
  /** The first and last move's number, for each of this device's latest batches. */
  ownBatches?: [first: number, last: number][];
  /** What was undone here since the last move made here, oldest undo first. */
  takenBack?: TakenBack[];
}

export interface TakenBack {
  move: NamedMove;
  madeAt: number;
  words: string;
  /** Its table at a club night, and how many moves stood there once it was gone. */
  table?: number;
  movesLeft: number;
}

export type SavedMove = Pick<LogEntry, "move" | "madeAt">;

/** Nearly all of a big Bunco night is rolls. As lists they take a fifth of the room. */
type PackedRoll = [table: number, round: number, player: number, dice: number, msLater: number];

/** What a receipt settled: the moves to leave the outbox, and the numbers of those that it logged. */
interface Settled {
  acknowledged: string[];
  numbers: number[];
}

/** All that a device keeps of its games: their latest states, their logs, and the outbox. */
export class SavedGames {
  readonly outbox: Outbox;
  readonly #games: Shelf<SavedGame>;
  /** A log is stored in pages, so that a new move rewrites only the last. */
  readonly #logPages: Shelf<(SavedMove | PackedRoll)[]>;

  constructor(storage: TextStorage) {
    this.outbox = new Outbox(storage);
    this.#games = new Shelf("game", storage);
    this.#logPages = new Shelf("log", storage);
  }

  get(id: string): SavedGame | undefined {
    return this.#games.get(id);
  }

  save(id: string, offered: Game, settled?: Settled): void {
    const before = this.get(id);
    if (!before) this.#forgetOtherGames(id, GAMES_KEPT);
    const { version, scorebook, scorecards } =
      before && before.game.version > offered.version ? before.game : offered;
    // A clash is worked out from the batches too, so none is forgotten while moves are set aside.
    const hasSetAside = this.outbox.of(id).some((own) => own.setAside);
    const ownBatches = (before?.ownBatches ?? []).slice(hasSetAside ? 0 : -BATCHES_REMEMBERED);
    const { numbers = [], acknowledged = before?.acknowledged ?? [] } = settled ?? {};
    if (numbers.length > 0) ownBatches.push([Math.min(...numbers), Math.max(...numbers)]);
    const game = { version, scorebook, scorecards };
    const takenBack =
      before && hasMerge(before.game, game) ? this.#followMerge(before, game) : before?.takenBack;
    this.withRoom(id, () =>
      this.#games.set(id, { id, savedAt: Date.now(), game, acknowledged, ownBatches, takenBack }),
    );
  }

  /** Drops the copy of a game and of its log. Its waiting moves stay. */
  forget(id: string): void {
    this.forgetLog(id);
    this.#games.delete(id);
  }

  forgetLog(id: string): void {
    // The log can be ahead of the saved game, and can have pages missing.
    const pagesInGame = (this.get(id)?.game.version ?? 0) / MOVES_IN_PAGE;
    for (let page = 0; page < pagesInGame || this.logPage(id, page).length > 0; page++) {
      this.#logPages.delete(`${id}/${page}`);
    }
  }

  saveTakenBack(id: string, takenBack: TakenBack[]): void {
    const saved = this.get(id);
    if (saved) this.withRoom(id, () => this.#games.set(id, { ...saved, takenBack }));
  }

  saveMove(own: OwnMove): void {
    this.withRoom(own.gameId, () => this.outbox.put(own));
  }

  /** Saves all of these or, if the storage fills up, leaves the outbox as it was. */
  saveMoves(moves: readonly OwnMove[]): void {
    const replaced = moves.flatMap(({ idempotencyKey }) => this.outbox.get(idempotencyKey) ?? []);
    try {
      for (const own of moves) this.saveMove(own);
    } catch (error) {
      this.outbox.remove(...moves);
      for (const own of replaced) this.outbox.put(own);
      throw error;
    }
  }

  logPage(id: string, page: number): SavedMove[] {
    let madeAt = 0;
    return (this.#logPages.get(`${id}/${page}`) ?? []).map((stored) => {
      const saved = Array.isArray(stored) ? unpacked(stored, madeAt) : stored;
      madeAt = saved.madeAt;
      return saved;
    });
  }

  saveLogPage(id: string, page: number, moves: SavedMove[]): void {
    const stored = moves.map((saved, index) => packed(saved, moves[index - 1]?.madeAt ?? 0));
    this.withRoom(id, () => this.#logPages.set(`${id}/${page}`, stored));
  }

  /** When storage is full, what the server also has gives way: other games, and then the logs. */
  withRoom(gameId: string, write: () => void): void {
    const waysToMakeRoom = [
      () => this.#forgetOtherGames(gameId, 0),
      () => {
        for (const { id } of this.#games.all()) this.forgetLog(id);
      },
    ];
    for (const makeRoom of waysToMakeRoom) {
      try {
        write();
        return;
      } catch {
        makeRoom();
      }
    }
    write();
  }

  /** Gives a duplicate's waiting moves to the entry that was kept, and returns those taken back. */
  #followMerge({ id, game: before, takenBack }: SavedGame, game: Game): TakenBack[] | undefined {
    const follow = <Kept extends { move: NamedMove }>(kept: Kept): Kept => ({
      ...kept,
      move: renamed(kept.move, before.scorebook.playerIds, playersIn(game)),
    });
    this.saveMoves(this.outbox.of(id).map(follow));
    return takenBack?.map(follow);
  }

  #forgetOtherGames(gameId: string, latestKept: number): void {
    const latestFirst = this.#games.all().sort((a, b) => b.savedAt - a.savedAt);
    for (const saved of latestFirst.slice(latestKept)) {
      if (saved.id === gameId || this.outbox.of(saved.id).length > 0) continue;
      this.forget(saved.id);
    }
  }
}

/** Only a merge gives a player's number to another id. */
export function hasMerge({ scorebook: before }: Game, { scorebook: after }: Game): boolean {
  return before.playerIds.some((id, number) => id !== (after.playerIds[number] ?? id));
}

/** Whether this device sent the logged move of this number. */
export function isOwn({ ownBatches = [] }: SavedGame, number: number): boolean {
  return ownBatches.some(([first, last]) => first <= number && number <= last);
}

function packed(saved: SavedMove, previousAt: number): SavedMove | PackedRoll {
  const { move, madeAt } = saved;
  if (move.kind !== "ROLL" || !move.table || !move.round || move.player === undefined) return saved;
  return [move.table, move.round, move.player, Number(move.dice.join("")), madeAt - previousAt];
}

function unpacked(
  [table, round, player, dice, msLater]: PackedRoll,
  previousAt: number,
): SavedMove {
  const move = { kind: "ROLL", table, round, player, dice: Array.from(`${dice}`, Number) } as const;
  return { move, madeAt: previousAt + msLater };
}
