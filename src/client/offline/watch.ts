import { isFinal } from "../errors.ts";
import type { Rollbook } from "../rollbook.ts";
import { onWindow } from "../window.ts";
import { GAME_UPDATE, type GameUpdate, loadGame } from "./calls.ts";

const POLL_MS = 3000;
/** A socket can die without a word on bad Wi-Fi, so even a live game is read now and then. */
const QUIET_MS = 30_000;

interface Watcher {
  /** Versions may come out of order, or twice. */
  onGame(game: GameUpdate): void;
  onError(error: Error): void;
  /** The highest version that the server is known to have reached. */
  knownVersion(): number;
  /** The server has gone back from it, as to a backup. */
  onRestored(game: GameUpdate): void;
  /** Asks to hear only of what bears on this table. Each update still has the whole scorebook. */
  onlyTable?: number;
}

/** Follows a game by subscription, and by polling while there is none. Returns the way to stop. */
export function watchGame(client: () => Rollbook, gameId: string, watcher: Watcher): () => void {
  const { onGame, onError, knownVersion, onRestored, onlyTable } = watcher;
  /** The last reading of the whole game, which names the players at other tables. */
  let whole: GameUpdate | undefined;
  let unsubscribe: (() => void) | undefined;
  let isLive = false;
  let isStopped = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function pollIn(delay: number): void {
    clearTimeout(timer);
    if (!isStopped) timer = setTimeout(poll, delay);
  }

  async function poll(): Promise<void> {
    try {
      // A reading may be late, but is never older than what was known when it was asked for.
      const known = knownVersion();
      whole = await loadGame(client(), gameId);
      if (whole.version < known) {
        // The subscription would pass on nothing until the game had caught up.
        unsubscribe?.();
        unsubscribe = undefined;
        onRestored(whole);
      }
      onGame(whole);
      subscribe();
    } catch (error) {
      onError(error as Error);
    }
    pollIn(isLive ? QUIET_MS : POLL_MS);
  }

  function subscribe(): void {
    if (isStopped || unsubscribe) return;
    unsubscribe = client().subscribe("gameUpdated", { gameId, onlyTable }, GAME_UPDATE, {
      onUpdate(game) {
        isLive = true;
        pollIn(QUIET_MS);
        take(game);
      },
      onError: fallBack,
    });
  }

  /** An update for one table names only its own players, so a new id calls for a whole reading. */
  function take(game: GameUpdate): void {
    if (!onlyTable) onGame(game);
    else if (!whole || `${game.scorebook.playerIds}` !== `${whole.scorebook.playerIds}`) pollIn(0);
    else onGame({ ...game, scorecards: [...whole.scorecards, ...game.scorecards] });
  }

  /** After a refusal, the next poll that gets through subscribes again. */
  function fallBack(error: Error): void {
    if (isFinal(error)) unsubscribe = undefined;
    if (isLive) pollIn(POLL_MS);
    isLive = false;
  }

  const listeners = new AbortController();
  onWindow(["online", "offline", "visibilitychange"], () => pollIn(0), listeners.signal);
  pollIn(0);
  return () => {
    isStopped = true;
    clearTimeout(timer);
    listeners.abort();
    unsubscribe?.();
  };
}
