import type { BuncoState, Sighting } from "./state.ts";

// Tables' moves arrive in any order, so these compare when things happened, then table numbers.

/** Who could have been the first. */
export function earliest(sightings: readonly (Sighting | null)[]): number[] {
  const inOrder = byTime(sightings);
  // Whatever was timed after another sighting cannot have been first.
  return playersOf(inOrder.filter(({ how }, place) => place === 0 || how === "BEFORE"));
}

/** Who could have been the last. A scorekeeper's word settles what totals leave open. */
export function latest(sightings: readonly (Sighting | null)[]): number[] {
  const inOrder = byTime(sightings);
  const lastTimed = inOrder.findLastIndex(({ how }) => how !== "BEFORE");
  const isSettled = inOrder.some(({ how }) => how === "NAMED");
  return playersOf(inOrder.slice(Math.max(lastTimed, 0), isSettled ? lastTimed + 1 : undefined));
}

/** Who could be holding the fuzzy die now. */
export function possibleHolders({ tables, holders, holderNamedAt }: BuncoState): readonly number[] {
  const passes = tables.map(({ fuzzyDie }) => fuzzyDie);
  const passedTo = latest(passes.filter((pass) => pass && pass.at >= holderNamedAt));
  return passedTo.length > 0 ? passedTo : holders;
}

export function fuzzyDieHolder(state: BuncoState): number | null {
  const [holder = null, another] = possibleHolders(state);
  return another === undefined ? holder : null;
}

/** What is known when some of `players` did a thing at an unknown time before `at`. */
export function sometimeBefore(at: number, players: readonly number[]): Sighting | null {
  return players.length > 0 ? { players, at, how: "BEFORE" } : null;
}

function byTime(sightings: readonly (Sighting | null)[]): Sighting[] {
  return sightings.filter((sighting) => sighting !== null).sort((a, b) => a.at - b.at);
}

function playersOf(sightings: readonly Sighting[]): number[] {
  return [...new Set(sightings.flatMap(({ players }) => players))].sort((a, b) => a - b);
}
