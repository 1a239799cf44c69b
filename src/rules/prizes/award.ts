import type { Result } from "../kinds.ts";
import { sumOf } from "../lists.ts";
import type { Judge, Judges, Winners } from "./judges.ts";
import { placeJudge, placesAbove, rankingFor } from "./places.ts";
import {
  type Prize,
  type PrizeKind,
  type PrizePlan,
  placeKinds,
  prizeAmounts,
  requirePrizePlan,
} from "./plan.ts";

export interface Award {
  kind: PrizeKind;
  name: string | null;
  /** What the prize is worth. Without winners it is unclaimed, unless it is the house's. */
  cents: number;
  reason: string;
  winners: { player: number; cents: number }[];
  /** The players who were level for it, if there were several. A roll-off can settle it among them. */
  tied: readonly number[];
}

/** The winners' shares, `houseCents` and `unclaimedCents` add up to the pot. */
export interface Payout {
  potCents: number;
  houseCents: number;
  unclaimedCents: number;
  awards: Award[];
}

/** The kinds of prize that a plan may list, where these judges are at hand. */
export function kindsWith(judges: Judges<never>): PrizeKind[] {
  return [...placeKinds, ...(Object.keys(judges) as PrizeKind[]), "BY_HAND", "HOUSE"];
}

// Thirds and sixths do not add up to exactly 1 in floating point.
const ALMOST_ONE = 0.999;

/** Who gets what. Everyone with a result has paid the buy-in. */
export function award<Game>(
  plan: PrizePlan,
  everyone: readonly Result[],
  judges: Judges<Game>,
  game: Game,
): Payout {
  requirePrizePlan(plan, kindsWith(judges));
  const potCents = plan.buyInCents * everyone.length;
  const amounts = prizeAmounts(plan, potCents);

  // With one prize each: how much of one each player has. Two who share a place each have half.
  const held = new Map<number, number>();
  const awards = plan.prizes.map((prize, index): Award => {
    const { kind, name = null } = prize;
    const cents = amounts[index] ?? 0;
    if (kind === "HOUSE") {
      return {
        kind,
        name,
        cents,
        reason: `Goes to ${name ?? "the house"}.`,
        winners: [],
        tied: [],
      };
    }
    const isPlace = !judges[kind];
    const eligible = everyone.filter(({ player }) =>
      isPlace ? (held.get(player) ?? 0) < ALMOST_ONE : !held.has(player),
    );
    const judge: Judge = (among) =>
      judges[kind]?.(among, game) ??
      placeJudge(kind, rankingFor(kind, everyone, plan.prizes))(among);
    const { players, reason, tied } =
      kind === "BY_HAND" ? givenByHand(prize, everyone) : decide(prize, judge, eligible, everyone);
    // A door prize is luck, so it does not stop its winner from getting a prize that she earned.
    if (plan.onePrizeEach && kind !== "BY_HAND") {
      for (const player of players)
        held.set(player, (held.get(player) ?? 0) + (isPlace ? 1 / players.length : 1));
    }
    return { kind, name, cents, reason, winners: shares(cents, players), tied };
  });

  const early = plan.prizes.find((_, index) => isRolledOffEarly(awards[index] as Award, awards));
  if (early) {
    const prizes = plan.prizes.map((prize) =>
      prize === early ? { ...prize, winners: [] } : prize,
    );
    return award({ ...plan, prizes }, everyone, judges, game);
  }

  const houseCents = sumOf(awards.map(({ kind, cents }) => (kind === "HOUSE" ? cents : 0)));
  const wonCents = sumOf(awards.map(({ winners, cents }) => (winners.length > 0 ? cents : 0)));
  return { potCents, houseCents, unclaimedCents: potCents - houseCents - wonCents, awards };
}

/** Someone who still shares first place would get all of the second prize too, and so more than a winner. */
function isRolledOffEarly({ kind, winners, tied }: Award, awards: readonly Award[]): boolean {
  if (winners.length >= tied.length) return false;
  const better = placesAbove(kind);
  const placedBetter = awards
    .filter((other) => better.includes(other.kind))
    .flatMap((other) => other.winners.map(({ player }) => player));
  return winners.some(({ player }) => placedBetter.includes(player));
}

type Decision = Winners & Pick<Award, "tied">;

function givenByHand({ winners = [] }: Prize, everyone: readonly Result[]): Decision {
  const players = everyone.map(({ player }) => player).filter((one) => winners.includes(one));
  const reason = players.length > 0 ? "Given by hand." : "Unclaimed: it has not been given yet.";
  return { players, reason, tied: [] };
}

/** A roll-off counts only while its winners are among those who are level, which a correction can change. */
function decide(
  { winners = [] }: Prize,
  judge: Judge,
  eligible: readonly Result[],
  everyone: readonly Result[],
): Decision {
  const { players: level, reason } = judge(eligible);
  const isPassedOn = judge(everyone).players.some((one) => !level.includes(one));
  if (level.length === 0) {
    const why = isPassedOn ? "whoever earned it already has a prize" : reason;
    return { players: [], reason: `Unclaimed: ${why}.`, tied: [] };
  }
  const tied = level.length > 1 ? level : [];
  const chosen = tied.filter((one) => winners.includes(one));
  const players = chosen.length > 0 ? chosen : level;
  const sentences = [
    `${reason.charAt(0).toUpperCase()}${reason.slice(1)}${isPassedOn ? ", among those without a prize" : ""}.`,
    ...(chosen.length > 0 ? [`Won a roll-off among ${tied.length}.`] : []),
    ...(players.length > 1 ? [`Split ${players.length} ways.`] : []),
  ];
  return { players, reason: sentences.join(" "), tied };
}

/** Odd cents go to the players who entered the game first. */
function shares(cents: number, players: readonly number[]): Award["winners"] {
  // Results come by seat in Farkle, and by rank in an event.
  const asEntered = players.toSorted((a, b) => a - b);
  return asEntered.map((player, place) => ({
    player,
    cents: Math.floor(cents / players.length) + (place < cents % players.length ? 1 : 0),
  }));
}
