import { quote } from "../../core/input.ts";
import { groupBy } from "../../core/plain.ts";
import { nameKeyOf } from "../../leagues/roster.ts";
import type { Kind } from "../../rules/kinds.ts";
import { refuse } from "../../rules/refusal.ts";
import {
  isTotalRow,
  NAME_HEADINGS,
  type NameColumn,
  readFlag,
  readName,
  readNumber,
} from "./cells.ts";
import { type DateOrder, dateReader } from "./dates.ts";
import { eachRow, type Layout, type Row, readSheet } from "./sheet.ts";

const COUNTS = ["wins", "losses", "buncos", "minis", "points", "total"] as const;
type Count = (typeof COUNTS)[number];
type Column = NameColumn | Count | "date" | "game" | "fuzzyDie";

/** A figure that is left out is unknown. */
export type Figures = Partial<Record<Count, number>> & { holdsFuzzyDie?: true };

export interface Card {
  /** The row that it stands in. */
  number: number;
  name: string;
  nameKey: string;
  figures: Figures;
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

const shared = {
  ...NAME_HEADINGS,
  date: ["date", "gamedate", "dateplayed", "playedon", "played", "gamenight", "night", "day"],
  game: ["game", "gameid", "gameno", "gamenumber"],
};

const LAYOUTS: Record<Kind, Layout<Column>> = {
  BUNCO: {
    headings: {
      ...shared,
      wins: ["roundswon", "wins", "totalwins", "ofwins", "numberofwins", "won", "win", "w", "ws"],
      losses: [
        "roundslost",
        "losses",
        "totallosses",
        "oflosses",
        "numberoflosses",
        "loses",
        "lost",
        "loss",
        "l",
        "ls",
      ],
      buncos: [
        "buncos",
        "totalbuncos",
        "ofbuncos",
        "numberofbuncos",
        "buncoes",
        "bunkos",
        "bunco",
        "bunko",
        "b",
        "bs",
      ],
      minis: ["minis", "minibuncos", "babybuncos", "minibunco", "babybunco", "mini"],
      points: ["points", "totalpoints", "pts", "score"],
      fuzzyDie: ["fuzzydie", "fuzzydice", "fuzzy", "traveler", "traveller"],
    },
    needs: [["date"], ["name", "firstName"], ["wins"]],
    example: "Date,Player,Wins",
  },
  FARKLE: {
    headings: {
      ...shared,
      total: [
        "total",
        "finaltotal",
        "finalscore",
        "totalscore",
        "totalpoints",
        "score",
        "points",
        "pts",
      ],
    },
    needs: [["date"], ["name", "firstName"], ["total"]],
    example: "Date,Player,Total",
  },
};

export interface Nights {
  nights: Night[];
  skippedRows: number[];
  ignoredColumns: string[];
}

export function readNights(csv: string, kind: Kind, dateOrder: DateOrder | undefined): Nights {
  const { rows, ignoredColumns } = readSheet(csv, LAYOUTS[kind]);
  const readDate = dateReader(
    rows.map(({ cells }) => cells.date ?? ""),
    dateOrder,
  );
  const skippedRows: number[] = [];
  // A date or a game that is written once holds for the rows below it.
  let date = "";
  let label = "";
  const entries = eachRow(rows, (row) => {
    const { number, cells } = row;
    if (isTotalRow(cells.date, cells.name ?? cells.firstName)) {
      skippedRows.push(number);
      return undefined;
    }
    if (cells.date && cells.date !== date) [date, label] = [cells.date, ""];
    label = cells.game || label;
    const card = readCard(row, kind);
    if (!card) {
      skippedRows.push(number);
      return undefined;
    }
    if (!date) refuse("BAD_USER_INPUT", "It has no date, and neither has any row above it.");
    return { card, day: readDate(date), label: nameKeyOf(label) };
  });

  const games = groupBy(entries, ({ day, label }) => `${day} ${label}`);
  const nights = [...games.values()].map((game): Night => {
    const [{ card, day, label }] = game as [(typeof game)[number]];
    const cards = game.map(({ card }) => card).sort(byName);
    return { number: card.number, day, label, cards };
  });
  requireOneCardEach(nights);
  return { nights, skippedRows, ignoredColumns };
}

/** A row without figures is a heading, a note, or someone who stayed at home. */
function readCard({ number, cells }: Row<Column>, kind: Kind): Card | undefined {
  const figures: Figures = {};
  for (const count of COUNTS) {
    const figure = readNumber(`The ${count}`, cells[count]);
    if (figure !== undefined) figures[count] = figure;
  }
  if (readFlag("The fuzzy die", cells.fuzzyDie)) figures.holdsFuzzyDie = true;
  if (Object.keys(figures).length === 0) return undefined;

  const name = readName(cells) ?? refuse("BAD_USER_INPUT", "It has figures, but no player's name.");
  if (kind === "BUNCO" && figures.wins === undefined) {
    refuse("BAD_USER_INPUT", `${quote(name)} has no wins. Write 0 if she won no round.`);
  }
  return { number, name, nameKey: nameKeyOf(name), figures };
}

function byName(a: Card, b: Card): number {
  return Number(a.nameKey > b.nameKey) - Number(a.nameKey < b.nameKey);
}

function requireOneCardEach(nights: readonly Night[]): void {
  const neighbours = nights.flatMap(({ day, cards }) =>
    cards.map((card, index) => ({ ...card, day, before: cards[index - 1] })),
  );
  eachRow(neighbours, ({ name, nameKey, day, before }) => {
    if (before?.nameKey !== nameKey) return;
    refuse(
      "BAD_USER_INPUT",
      `${quote(name)} already has row ${before.number} on ${day}. If there were several games, number them in a Game column.`,
    );
  });
}
