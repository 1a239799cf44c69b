import { quote } from "../../core/input.ts";
import { groupBy, pause } from "../../core/plain.ts";
import type { CardFigures, SheetColumns } from "../../kinds/common/columns.ts";
import { nameKeyOf } from "../../rules/names.ts";
import { refuseInput } from "../../rules/refusal.ts";
import { eachRow } from "./each-row.ts";
import { type Entry, type ResultsOptions, readEntries } from "./entries.ts";
import type { Person } from "./people.ts";
import { Skips } from "./skips.ts";
import { columnFor, type Table } from "./table.ts";
import type { Skipped } from "./types.ts";

export interface Card extends Person {
  /** The row that it stands in. */
  number: number;
  figures: CardFigures;
}

/** One game in a sheet. */
export interface Night {
  /** Its first row. */
  number: number;
  day: string;
  /** What tells it from other games of that day; often nothing. */
  label: string;
  /** By name, so that the order of the rows does not matter. */
  cards: Card[];
}

const BY_NUMBER = new Intl.Collator("en", { numeric: true });

type LabelledGame = [label: string, entries: Entry[]];

export async function readNights(
  table: Table,
  game: SheetColumns,
  options: ResultsOptions,
): Promise<{ nights: Night[]; skipped: Skipped[] }> {
  const skips = new Skips();
  const entries = await readEntries(table, game, options, skips);
  const addsRounds = Boolean(game.marks && columnFor(table, "ROUND"));
  const nights: Night[] = [];
  for (const sameLabel of groupBy(entries, (entry) => `${entry.day} ${labelOf(entry)}`).values()) {
    await pause();
    for (const [label, cards] of gamesAmong(
      addsRounds ? addUpRounds(sameLabel) : sameLabel,
      game,
    )) {
      const [{ line, day }] = cards as [Entry];
      // A night that is still to come may have its column already, filled with noughts.
      if (line.part && cards.every(({ figures }) => !Object.values(figures).some(Boolean))) {
        for (const { line, name } of cards) skips.add(line, "NO_FIGURES", name);
        continue;
      }
      nights.push({ number: line.number, day, label, cards: cards.map(cardOf).sort(byName) });
    }
  }
  await requireOneCardEach(nights);
  if (table.layout === "COLUMN_PER_NIGHT") nights.sort((a, b) => a.day.localeCompare(b.day));
  else nights.sort((a, b) => a.number - b.number || BY_NUMBER.compare(a.label, b.label));
  const readRows = new Set(nights.flatMap(({ cards }) => cards.map(({ number }) => number)));
  return { nights, skipped: skips.list(readRows) };
}

function labelOf({ line }: Entry): string {
  return nameKeyOf(line.game);
}

/** Splits one day's entries where the layout or their tables show several games. */
function gamesAmong(entries: Entry[], game: SheetColumns): LabelledGame[] {
  const label = labelOf(entries[0] as Entry);
  const tables = groupBy(entries, ({ line }) => nameKeyOf(line.table).replace(/^table ?#?/, ""));
  const hasRepeats = new Set(entries.map(({ nameKey }) => nameKey)).size < entries.length;
  const figures = [...tables.values()].map((table) => table.map(({ figures }) => figures));
  const areGames = tables.size > 1 && (hasRepeats || game.tablesAreGames(figures));
  const games: LabelledGame[] = areGames
    ? [...tables].map(([table, entries]) => [`${label} table ${table}`.trim(), entries])
    : [[label, entries]];
  // The first game keeps its label when a second is added.
  return games.flatMap(([label, entries]) =>
    [...groupBy(entries, ({ line }) => line.part).values()].map(
      (part, index): LabelledGame => [index === 0 ? label : `${label} ${index + 1}`.trim(), part],
    ),
  );
}

/** Where a player has a row for each round or set, they add up to her card. */
function addUpRounds(entries: readonly Entry[]): Entry[] {
  return [...groupBy(entries, ({ nameKey }) => nameKey).values()].flatMap((rounds) => {
    if (new Set(rounds.map(({ line }) => line.byRole.ROUND)).size < rounds.length) return rounds;
    const figures: CardFigures = {};
    for (const [field, figure] of rounds.flatMap((round) => Object.entries(round.figures))) {
      figures[field] = figure === true || Number(figures[field] ?? 0) + Number(figure);
    }
    return { ...(rounds[0] as Entry), figures };
  });
}

function cardOf({ line, name, nameKey, isGuest, figures }: Entry): Card {
  return { number: line.number, name, nameKey, isGuest, figures };
}

function byName(a: Card, b: Card): number {
  return Number(a.nameKey > b.nameKey) - Number(a.nameKey < b.nameKey);
}

async function requireOneCardEach(nights: readonly Night[]): Promise<void> {
  const repeats = nights.flatMap(({ day, cards }) =>
    cards.flatMap((card, index) => {
      const before = cards[index - 1];
      return before?.nameKey === card.nameKey ? { ...card, day, earlier: before.number } : [];
    }),
  );
  await eachRow(repeats, ({ name, day, earlier }) =>
    refuseInput(
      `${quote(name)} already has row ${earlier} on ${day}. If there were several games, number them in a Game column.`,
    ),
  );
}
