import type { Result } from "../kinds.ts";
import { type Judge, leaders } from "./judges.ts";
import { type Prize, type PrizeKind, placeKinds } from "./plan.ts";

const PLACES = ["first", "second", "third"];

const placeOf = (kind: PrizeKind): number => (placeKinds as readonly PrizeKind[]).indexOf(kind);

/** None for a prize that is not for a place. */
export function placesAbove(kind: PrizeKind): PrizeKind[] {
  return placeKinds.filter((better) => placeOf(better) < placeOf(kind));
}

/** The ranking that decides a place: the game's own, with the roll-offs for better places. */
export function rankingFor(
  kind: PrizeKind,
  everyone: readonly Result[],
  prizes: readonly Prize[],
): readonly Result[] {
  let ranking = everyone;
  for (const better of placesAbove(kind)) {
    const { winners = [] } = prizes.find((prize) => prize.kind === better) ?? {};
    const level = placeJudge(better, ranking)(ranking).players;
    const ahead = level.filter((one) => winners.includes(one));
    const isBehind = ({ player }: Result): boolean =>
      level.includes(player) && !ahead.includes(player);
    ranking = ranking.map((one) =>
      isBehind(one) ? { ...one, rank: one.rank + ahead.length } : one,
    );
  }
  return ranking;
}

/** Two who share first place hold the second too, and so split both prizes. */
export function placeJudge(kind: PrizeKind, ranking: readonly Result[]): Judge {
  const index = placeOf(kind);
  const rank = ranking.map((result) => result.rank).sort((a, b) => a - b)[index] ?? Infinity;
  return (eligible) => {
    const mayWin = new Set(eligible.map(({ player }) => player));
    const candidates = ranking.filter((one) => one.rank >= rank && mayWin.has(one.player));
    const { players } = leaders(candidates, (one) => -one.rank);
    return { players, reason: `${players.length > 0 ? "" : "nobody "}came ${PLACES[index]}` };
  };
}
