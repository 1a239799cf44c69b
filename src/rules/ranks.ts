/** Ranks entries, keeping their order. Level entries share a rank (1, 1, 3). */
export function withRanks<Entry>(
  entries: readonly Entry[],
  isAhead: (entry: Entry, other: Entry) => boolean,
): (Entry & { rank: number })[] {
  return entries.map((entry) => {
    let rank = 1;
    for (const other of entries) if (isAhead(other, entry)) rank++;
    return { ...entry, rank };
  });
}
