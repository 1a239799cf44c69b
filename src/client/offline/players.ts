// The engine numbers players as they enter a game, so an offline device can only guess a latecomer's
// number. A move that waits is therefore stored with the players themselves.
import type { Move } from "../../rules/index.ts";

export interface Player {
  id: string;
  name: string;
}

type WithPlayers<Part> = {
  [Field in keyof Part]: Field extends "player" ? Player : WithPlayers<Part[Field]>;
};

export type NamedMove = WithPlayers<Move>;

export function named(move: Move, players: readonly Player[]): NamedMove {
  return exchangePlayers(move, (number: number) => players[number]);
}

/** Also gives the players whom the move adds, in the order that the server would number them. */
export function numbered(
  move: NamedMove,
  playerIds: readonly string[],
): { move: Move; newcomers: Player[] } {
  const ids = [...playerIds];
  const newcomers: Player[] = [];
  function numberOf(player: Player): number {
    if (!ids.includes(player.id)) {
      ids.push(player.id);
      newcomers.push(player);
    }
    return ids.indexOf(player.id);
  }
  return { move: exchangePlayers(move, numberOf), newcomers };
}

/** Names whoever now has the number that each of its players had in `oldIds`. */
export function renamed(
  move: NamedMove,
  oldIds: readonly string[],
  players: readonly Player[],
): NamedMove {
  return exchangePlayers(move, (player: Player) => players[oldIds.indexOf(player.id)] ?? player);
}

export function idsOf(players: readonly Player[]): string[] {
  return players.map(({ id }) => id);
}

/** Copies a move, without its nulls, and exchanges each `player` in it, however deep. */
function exchangePlayers<From, Copy>(move: object, exchange: (player: From) => unknown): Copy {
  return JSON.parse(JSON.stringify(move), (field, value) => {
    if (value === null) return undefined;
    return field === "player" ? exchange(value) : value;
  });
}
