import { isId } from "../../core/context.ts";
import { pause } from "../../core/plain.ts";
import type { SheetColumns } from "../../kinds/common/columns.ts";
import { dayOf, instantAt } from "../../leagues/calendar.ts";
import type { KnownGame, Seat } from "./known-games.ts";
import type { Night } from "./nights.ts";
import { agrees, type SheetNames, type StandIns } from "./sheet-names.ts";

export interface Match {
  game: KnownGame;
  /** `MOVED` has the game's players and figures, on a day that the game never had. */
  likeness: "SAME" | "MOVED" | "CHANGED";
}

/** Keeps the work linear, even for a file of thousands of games that ended alike. */
const MOST_COMPARED = 200;

/** Pairs a night whose names the league lacks with a game whose players all had other names once. */
const NO_KNOWN_NAME = "";

/**
 * Finds the nights that the league already has, from the surest sign to the least sure. No game is
 * taken twice, so a file that shows two nights alike has two. `others` are said to be new.
 */
export async function findKnownNights(
  nights: readonly Night[],
  others: ReadonlySet<Night>,
  games: readonly KnownGame[],
  names: SheetNames,
  { figures: [deciding] }: SheetColumns,
): Promise<Map<Night, Match>> {
  const matches = new Map<Night, Match>();
  const taken = new Set<KnownGame>();
  const doubtful = nights.filter((night) => !others.has(night));

  /** Files the free games under their keys, and lets each unmatched night choose among those under its own. */
  async function match(
    among: readonly Night[],
    keysOfGame: (game: KnownGame) => string[],
    keysOfNight: (night: Night) => string[],
    choose: (night: Night, candidates: Iterable<KnownGame>) => Match | undefined,
  ): Promise<void> {
    const open = among.filter((night) => !matches.has(night));
    if (open.length === 0) return;
    const filed = new Map<string, Set<KnownGame>>();
    for (const game of games) {
      if (taken.has(game)) continue;
      await pause();
      for (const key of keysOfGame(game)) filed.set(key, (filed.get(key) ?? new Set()).add(game));
    }
    for (const night of open) {
      await pause();
      const found = choose(
        night,
        candidatesFor(
          night,
          keysOfNight(night).map((key) => filed.get(key)),
        ),
      );
      if (!found) continue;
      matches.set(night, found);
      taken.add(found.game);
      for (const key of keysOfGame(found.game)) filed.get(key)?.delete(found.game);
    }
  }

  function seatsOf({ cards }: Night): Seat[] {
    return cards.map((card) => ({
      playerId: names.playerOf(card)?.id ?? "",
      figures: card.figures,
    }));
  }

  function byPlayers(seats: readonly Seat[]): string {
    return seats
      .map(({ playerId, figures }) => `${playerId} ${figures[deciding.field]}`)
      .sort()
      .join();
  }

  /** The same, but alike for all who may have had another name. */
  function byLastingNames(seats: readonly Seat[]): string {
    return byPlayers(
      seats.map((seat) => (names.wasRenamed(seat.playerId) ? { ...seat, playerId: "" } : seat)),
    );
  }

  function firstAlike(night: Night, candidates: Iterable<KnownGame>): Match | undefined {
    for (const game of candidates) {
      let standIns: StandIns | undefined;
      for (const seats of game.versions) standIns ??= names.seat(night, seats);
      if (!standIns) continue;
      names.learn(standIns);
      return { game, likeness: daysOf(game).includes(night.day) ? "SAME" : "MOVED" };
    }
    return undefined;
  }

  function changed(night: Night, game: KnownGame | undefined): Match | undefined {
    if (game) names.learn(names.seatErased(night, game.seats));
    return game && { game, likeness: "CHANGED" };
  }

  // Rollbook's own files name each game, so another date there is a change, and no doubt.
  await match(
    nights,
    ({ id, sourceId }) => (sourceId ? [id, sourceId] : [id]),
    ({ label }) => [label],
    (night, [game]) => {
      const found = game && firstAlike(night, [game]);
      const isSame = found && (found.likeness === "SAME" || !found.game.isFromSheet);
      return isSame ? { game: found.game, likeness: "SAME" } : changed(night, game);
    },
  );

  for (const keyOf of [byPlayers, byLastingNames]) {
    for (const daysFor of [({ day }: KnownGame) => [day], daysOf]) {
      await match(
        // Once it is added, a night that was said to be new is known by its players like any other.
        keyOf === byPlayers ? nights : doubtful,
        (game) =>
          daysFor(game).flatMap((day) => game.versions.map((seats) => `${day} ${keyOf(seats)}`)),
        (night) => [`${night.day} ${keyOf(seatsOf(night))}`],
        firstAlike,
      );
    }
  }

  // A sheet's night may have moved to any day. Another game may be a day out, by its time zone or
  // because it ran past midnight.
  for (const keyOf of [byPlayers, byLastingNames]) {
    await match(
      doubtful.filter(({ cards }) => cards.some((card) => names.playerOf(card))),
      ({ isFinished, isFromSheet, versions, day, seats }) => {
        if (!isFinished) return [];
        if (isFromSheet) return versions.map(keyOf);
        return daysBeside(day).map((beside) => `${beside} ${keyOf(seats)}`);
      },
      (night) => {
        const key = keyOf(seatsOf(night));
        return [`${night.day} ${key}`, key];
      },
      (night, candidates) => firstAlike(night, nearestFirst(night, [...candidates])),
    );
  }

  // A game with some of the night's figures is likelier than one with only some of its players.
  for (const leastAlike of [1, 0]) {
    await match(
      doubtful,
      (game) => {
        const ids = game.seats.map(({ playerId }) => playerId);
        if (ids.length > 0 && ids.every((id) => names.wasRenamed(id))) ids.push(NO_KNOWN_NAME);
        const days = game.isFromSheet ? daysOf(game) : [game.day];
        return days.flatMap((day) => ids.map((id) => `${day} ${id}`));
      },
      ({ day, cards }) => {
        const ids = cards.flatMap((card) => names.playerOf(card)?.id ?? []);
        return (ids.length > 0 ? ids : [NO_KNOWN_NAME]).map((id) => `${day} ${id}`);
      },
      (night, candidates) => {
        const cards = new Map(night.cards.map((card) => [names.playerOf(card)?.id, card]));
        const isAlike = (seat: Seat): boolean => {
          const card = cards.get(seat.playerId);
          return card !== undefined && agrees(card, seat);
        };
        const [best] = [...candidates]
          .map((game) => ({ game, alike: game.seats.filter(isAlike).length }))
          .sort((a, b) => b.alike - a.alike);
        return changed(night, best && best.alike >= leastAlike ? best.game : undefined);
      },
    );
  }
  return matches;
}

export function daysOf({ day, formerDays }: KnownGame): string[] {
  return [day, ...formerDays];
}

function daysBeside(day: string): string[] {
  return [-24, 24].map((hours) => dayOf(instantAt(day, hours, "UTC")));
}

function* candidatesFor(
  { label }: Night,
  groups: (Iterable<KnownGame> | undefined)[],
): Generator<KnownGame> {
  let count = 0;
  const hasId = isId(label);
  for (const group of groups) {
    for (const game of group ?? []) {
      if (count++ === MOST_COMPARED) return;
      // Games to which Rollbook's own files give different ids are different.
      if (!hasId || !game.sourceId || [game.id, game.sourceId].includes(label)) yield game;
    }
  }
}

/** The same date with its day and month exchanged is the nearest of all. */
function nearestFirst({ day }: Night, games: readonly KnownGame[]): KnownGame[] {
  const exchanged = day.replace(/-(\d\d)-(\d\d)/, "-$2-$1");
  const time = Date.parse(day);
  return games
    .map((game) => ({
      game,
      gap: game.day === exchanged ? 0 : Math.abs(Date.parse(game.day) - time),
    }))
    .sort((a, b) => a.gap - b.gap)
    .map(({ game }) => game);
}
