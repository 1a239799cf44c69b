import {
  type Kind,
  type LogEntry,
  LogNeeded,
  Refusal,
  Scorebook,
  type Snapshot,
} from "rollbook/rules";
import type { Player } from "../api/league.ts";
import type { OwnMove } from "./outbox.ts";
import type { SavedGame } from "./saved-game.ts";

/** The game as the server will have it once the unsent moves arrive. */
export interface Projection<K extends Kind = Kind> {
  book: Scorebook<K>;
  /** By the engine's numbers. */
  players: Player[];
  names: string[];
  /** What came of each unsent move. Only the server can judge one that needs the log. */
  outcomes: (LogEntry | Refusal | LogNeeded)[];
  /** An undo that this device cannot work out, so it cannot say who rolls next. */
  blindUndo: OwnMove | undefined;
}

type Replay = Pick<Projection, "book" | "outcomes" | "blindUndo">;

export function project({ game, trail }: SavedGame, unsent: readonly OwnMove[]): Projection {
  const { setup, snapshot, playerIds } = game.scorebook;

  function replay(from: Snapshot, acknowledged: readonly OwnMove[]): Replay {
    const book = Scorebook.resume(setup, from);
    for (const own of acknowledged) attempt(book, own);
    const outcomes = unsent.map((own) => attempt(book, own));
    const blindUndo = unsent.find(
      ({ move }, index) => move.kind === "UNDO" && outcomes[index] instanceof LogNeeded,
    );
    return { book, outcomes, blindUndo };
  }

  // An undo that reaches behind the snapshot is tried from earlier and earlier ones.
  let best = replay(snapshot, []);
  const acknowledged: OwnMove[] = [];
  for (const { from, moves } of best.blindUndo ? trail.toReversed() : []) {
    acknowledged.unshift(...moves);
    const earlier = replay(from, acknowledged);
    if (earlier.blindUndo || earlier.outcomes.some((outcome) => outcome instanceof Refusal))
      continue;
    best = earlier;
    break;
  }

  const nameOf = new Map(game.scorecards.map(({ player }) => [player.id, player.name]));
  const players = playerIds.map((id) => ({ id, name: nameOf.get(id) ?? "A latecomer" }));
  for (const { newcomer } of unsent) {
    if (newcomer && !players.some(({ id }) => id === newcomer.id)) players.push(newcomer);
  }
  return { ...best, players, names: players.map(({ name }) => name) };
}

function attempt(book: Scorebook, { move, madeAt }: OwnMove): LogEntry | Refusal | LogNeeded {
  try {
    return book.play(move, { madeAt });
  } catch (error) {
    if (error instanceof Refusal || error instanceof LogNeeded) return error;
    throw error;
  }
}
