/** An entry's rank among all of them. Level entries share one (1, 1, 3). */
export function rankOf<Entry>(
  entry: Entry,
  entries: readonly Entry[],
  isAhead: (entry: Entry, other: Entry) => boolean,
): number {
  let rank = 1;
  for (const other of entries) if (isAhead(other, entry)) rank++;
  return rank;
}
