import { isDeepStrictEqual } from "node:util";
import type { LeagueKey } from "../core/access.ts";
import { quote } from "../core/input.ts";
import type { Player } from "../core/types.ts";
import type { StoredGame } from "../kinds/common/stored-game.ts";
import { isAdjustment } from "../kinds/index.ts";
import { playedAtIn } from "../leagues/calendar.ts";
import { limits } from "../limits.ts";
import { copyOf } from "../rules/copy.ts";
import type { SheetLine } from "../rules/history.ts";
import { exchangePlayers, type Move, mayAdmit } from "../rules/moves.ts";
import { Refusal, refuse } from "../rules/refusal.ts";
import { Scorebook } from "../rules/scorebook.ts";
import { admittedBy, namedIn } from "./admission.ts";
import type { LoggedMove } from "./logged-move.ts";
import { requireOwnTable } from "./scorer.ts";

export interface MoveRequest {
  /** As the API has it: with a `playerId` wherever the engine has a `player`. */
  move: { kind: Move["kind"]; playerId?: string; [field: string]: unknown };
  idempotencyKey?: string;
  expectedVersion?: number;
  madeAt?: string;
}

/** What a decision rests on. */
export interface Reading {
  game: StoredGame;
  key: LeagueKey;
  /** The logged moves that have one of the requests' idempotency keys. */
  repeats: readonly LoggedMove[];
  /** The league's players whom the requests may admit. */
  newcomers?: readonly Player[];
  /** The whole log, for requests that may need it. Deciding plays on in it. */
  replayed?: Scorebook;
}

export interface Decision {
  before: StoredGame;
  after: StoredGame;
  key: LeagueKey;
  book: Scorebook;
  /** One for each request up to the refused one: its new move, or the one that it repeats. */
  answers: LoggedMove[];
  newMoves: LoggedMove[];
  refusal: Refusal | undefined;
  linesAdded: SheetLine[];
  linesRemoved: SheetLine[];
}

/** Plays the requests in order, up to the first refusal. It stores nothing. */
export function decide(
  { game, key, repeats, newcomers = [], replayed }: Reading,
  requests: readonly MoveRequest[],
): Decision {
  const book = replayed ?? Scorebook.resume(game.setup, game.snapshot);
  const now = Date.now();
  const sheetBefore = book.sheet();
  const known = new Map(repeats.map((move) => [move.idempotencyKey, move]));
  const answers: LoggedMove[] = [];
  const newMoves: LoggedMove[] = [];
  let { players, adjustments } = game;
  let refusal: Refusal | undefined;

  for (const request of requests) {
    const { idempotencyKey = null, expectedVersion } = request;
    const seated = withNewcomers(players, request, newcomers);
    try {
      let answer = idempotencyKey === null ? undefined : known.get(idempotencyKey);
      if (answer) requireSameMove(answer, request, seated);
      else {
        requireOwnTable(key, request);
        const move = numbered(request, seated, (playerId) => refuseStranger(request, playerId));
        requireRoom(book, move, seated, adjustments);
        const madeAt = request.madeAt ? Date.parse(request.madeAt) : now;
        const { number, verdict } = book.play(move, { madeAt, expectedVersion });
        answer = { number, move, verdict, madeAt, idempotencyKey, keyId: key.id, undone: false };
        players = seated;
        if (isAdjustment(move)) adjustments++;
        known.set(idempotencyKey, answer);
        newMoves.push(answer);
      }
      answers.push(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = aboutPlayers(error, seated);
      break;
    }
  }

  const undone = new Set(newMoves.map(({ verdict }) => verdict.undid));
  const endedAt = book.status === "IN_PROGRESS" ? null : (game.endedAt ?? now);
  const { snapshot } = book;
  const playedAt = playedAtIn(game.timeZone, snapshot);
  const sheetAfter = book.sheet();
  return {
    before: game,
    after: Object.assign(copyOf(game), { snapshot, playedAt, endedAt, adjustments, players }),
    key,
    book,
    answers: answers.map((move) => (undone.has(move.number) ? { ...move, undone: true } : move)),
    newMoves,
    refusal,
    linesAdded: without(sheetAfter, sheetBefore),
    linesRemoved: without(sheetBefore, sheetAfter),
  };
}

/** Puts names and ids where one of the engine's refusals has players' numbers. */
export function aboutPlayers(refusal: Refusal, players: readonly Player[]): Refusal {
  const { code, message, details } = refusal.withNames(players.map(({ name }) => name));
  const { player, ...others } = details;
  return new Refusal(
    code,
    message,
    player === undefined ? others : { ...others, playerId: players[player]?.id },
  );
}

function withNewcomers(
  players: readonly Player[],
  request: MoveRequest,
  newcomers: readonly Player[],
): readonly Player[] {
  if (newcomers.length === 0) return players;
  const missing = [...new Set(admittedBy(request.move, "playerId"))].filter(
    (id) => !players.some((player) => player.id === id),
  );
  return [...players, ...missing.flatMap((id) => newcomers.filter((player) => player.id === id))];
}

/** The move as the engine takes it. `otherwise` gives the number for an id that is not in the game. */
function numbered(
  { move }: MoveRequest,
  players: readonly Player[],
  otherwise: (playerId: string, index: number) => number | undefined,
): Move {
  let named = 0;
  return exchangePlayers(move, "playerId", "player", (playerId: string) => {
    const index = named++;
    const number = players.findIndex(({ id }) => id === playerId);
    return number >= 0 ? number : otherwise(playerId, index);
  });
}

function refuseStranger({ move }: MoveRequest, playerId: string): never {
  const where = mayAdmit(move.kind)
    ? "league. Add her to it first"
    : "game. Check the id, or let her join";
  refuse("NOT_FOUND", `No player with the id ${quote(playerId)} is in this ${where}.`, {
    playerId,
  });
}

function requireSameMove(
  first: LoggedMove,
  request: MoveRequest,
  players: readonly Player[],
): void {
  // A merge since the first attempt may have deleted an id. It is taken to mean whom it meant then.
  const numbers = namedIn<number>(first.move, "player");
  if (
    isDeepStrictEqual(
      first.move,
      numbered(request, players, (_, index) => numbers[index]),
    )
  )
    return;
  refuse(
    "IDEMPOTENCY_KEY_REUSED",
    `The idempotency key ${quote(first.idempotencyKey)} belongs to move ${first.number}, which was different. Give each move a key of its own.`,
    { field: "idempotencyKey", moveNumber: first.number },
  );
}

function requireRoom(
  book: Scorebook,
  move: Move,
  players: readonly Player[],
  adjustments: number,
): void {
  const endsTheGame =
    book.status === "IN_PROGRESS" && (move.kind === "END_EARLY" || move.kind === "ABANDON");
  if (book.version >= limits.movesInGame && !endsTheGame) {
    refuse(
      "LIMIT_EXCEEDED",
      `A game holds at most ${limits.movesInGame} moves. End it early, or abandon it.`,
      { limit: limits.movesInGame },
    );
  }
  if (adjustments >= limits.adjustmentsInGame && isAdjustment(move)) {
    refuse(
      "LIMIT_EXCEEDED",
      `A game holds at most ${limits.adjustmentsInGame} corrections, cards, reseatings, arrivals and departures. Play on without this one, or abandon the game and enter it again.`,
      { limit: limits.adjustmentsInGame },
    );
  }
  if (players.length > limits.playersInGame) {
    refuse(
      "LIMIT_EXCEEDED",
      `A game holds at most ${limits.playersInGame} players, leavers included.`,
      { limit: limits.playersInGame },
    );
  }
}

function without(lines: readonly SheetLine[], others: readonly SheetLine[]): SheetLine[] {
  const unwanted = new Set(others.map(({ line }) => line));
  return lines.filter(({ line }) => !unwanted.has(line));
}
