/** 0, 1, 2 and so on. */
export function numbersBelow(count: number): number[] {
  return [...Array(count).keys()];
}

export function sumOf(numbers: readonly number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0);
}

/** As `Array.prototype.with`, which is too slow for every roll. */
export function replaced<Item>(items: readonly Item[], index: number, item: Item): Item[] {
  const copy = items.slice();
  copy[index] = item;
  return copy;
}
