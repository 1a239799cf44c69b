import { useRef } from "preact/hooks";
import { type Board, type Kind, Scorebook } from "rollbook/rules";
import type { Api } from "../api/client.ts";
import { useFromLeague } from "../league/context.ts";
import type { Projection } from "../scoring/projection.ts";
import type { Session } from "../scoring/session.ts";

export type View = "score" | "sheet" | "board" | "more";

/** A game on screen. */
export interface Play<K extends Kind = Kind> extends Projection<K> {
  session: Session;
  board: Board<K>;
}

/** Loads something that changes only when the server's scorecards do, so not with every roll. */
export function useWithScorecards<Data>(
  { session }: Pick<Play, "session">,
  name: string,
  load: (api: Api, gameId: string) => Promise<Data>,
): Data | undefined {
  const scorebook = session.saved.value?.game.scorebook;
  const book = scorebook && Scorebook.resume(scorebook.setup, scorebook.snapshot);
  const board = book?.board();
  const finishedAt = book?.status === "IN_PROGRESS" ? undefined : book?.version;
  const stamp = JSON.stringify([
    board?.scorecards,
    finishedAt,
    board && "turnsPlayed" in board && board.turnsPlayed,
  ]);
  return useFromLeague(`${session.gameId}/${name}`, ({ api }) => load(api, session.gameId), stamp)
    .data;
}

/** The first `length` rounds or turns: the server's, and those that this device has completed since. */
export function useLines<Line extends { number: number }>(
  stored: readonly Line[],
  own: readonly Line[],
  length: number,
): Line[] {
  // A line is remembered, or it would vanish between its receipt and the next reading of the sheet.
  const lines = useRef(new Map<number, Line>()).current;
  for (const line of [...stored, ...own]) lines.set(line.number, line);
  return [...lines.values()]
    .filter(({ number }) => number <= length)
    .sort((a, b) => a.number - b.number);
}
