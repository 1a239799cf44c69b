import { isId } from "../../core/context.ts";
import type { CardFigures, SheetColumns } from "../../kinds/common/columns.ts";
import { limits } from "../../limits.ts";
import { refuse, refuseInput } from "../../rules/refusal.ts";
import { isAbsent, readFigures, requireUnsplit } from "./cards.ts";
import { numberIn } from "./cells.ts";
import { dateReader } from "./date-reader.ts";
import { eachRow } from "./each-row.ts";
import { isGameName, namesOtherGame } from "./game-names.ts";
import { type Line, linesOf } from "./lines.ts";
import { GUESTS_HEADING, isGhost, isTotal, type NameHints, People, type Person } from "./people.ts";
import { titleDate } from "./results-table.ts";
import { sectionNamed } from "./sections.ts";
import type { Skips } from "./skips.ts";
import { columnFor, rowsOf, type Table } from "./table.ts";
import type { DateOptions, RowOptions, SkipReason } from "./types.ts";

export interface ResultsOptions extends RowOptions, DateOptions, NameHints {
  timeZone: string;
}

/** A line that is somebody's figures. */
export interface Entry extends Person {
  line: Line;
  day: string;
  figures: CardFigures;
}

/** These are names, except just under a total. */
const EXTREME = /^(max|min|high|low|best)\W*$/i;
// Absences and totals make lines too, but no club's sheet has more than a few to each result.
const MOST_LINES = 3 * limits.csvRows;

/** Reads each line of a table, and notes those that are nobody's result in `skips`. */
export async function readEntries(
  table: Table,
  game: SheetColumns,
  options: ResultsOptions,
  skips: Skips,
): Promise<Entry[]> {
  const [skipRows, keepRows] = [new Set(options.skipRows), new Set(options.keepRows)];
  const firstDate = options.date ?? (columnFor(table, "DATE") ? undefined : titleDate(table));
  let count = 0;
  const lines = await eachRow(linesOf(table, await rowsOf(table, skipRows), firstDate), (line) =>
    ++count > MOST_LINES ? refuseResults() : line,
  );
  const distinct = (of: (line: Line) => string): string[] => [...new Set(lines.map(of))];
  // Lines do not give the order of a header's nights, since the first player may have missed some.
  const headed = table.columns.flatMap(({ group }) => group?.date ?? []);
  const dates = headed.length > 0 ? headed : lines.map(({ date }) => date);
  const readDate = await dateReader(dates, { ...options, title: table.titles.join("\n") });
  const people = await People.of(
    options,
    distinct(({ name }) => name),
  );
  const gameOf = columnFor(table, "GAME_NAME") ? "gameName" : "game";
  const isMixedLog = distinct((line) => line[gameOf]).some(isGameName);
  const scores = table.columns.filter(({ role }) => role === game.figures[0].role);
  const sums = new Sums(game);
  let lastReason: SkipReason | undefined;
  let guestsOn: string | undefined;

  function whyNobody(line: Line): SkipReason | undefined {
    const { name, cells, isDated } = line;
    if (isMixedLog && namesOtherGame(line[gameOf], game)) return "OTHER_GAME";
    if (line.isTotal) return "TOTAL";
    if (!name) return cells.some(isTotal) || sums.isSum(line) ? "TOTAL" : undefined;
    if (people.isVouchedFor(name)) return isTotal(name) && sums.isSum(line) ? "TOTAL" : undefined;
    const isExtreme = lastReason === "TOTAL" && !isDated && EXTREME.test(name);
    if (isExtreme || people.isTotal(name, isDated)) return "TOTAL";
    return isGhost(name) ? "GHOST" : undefined;
  }

  function read(line: Line): Entry | SkipReason {
    if (skipRows.has(line.number)) return "ASKED";
    // Rollbook's own files give each row its game's id, and hold nothing but players.
    const isOwn = isId(line.byRole.GAME ?? "") && line.name !== "";
    const isKept = isOwn || keepRows.has(line.number);
    const reason = isKept ? undefined : whyNobody(line);
    if (reason) return reason;
    if (!isKept && table.sheet.separator === ",") requireUnsplit(line, scores, game);
    const figures = readFigures(line, game);
    const isBlank = Object.keys(figures).length === 0;
    if ((isBlank || !isKept) && isAbsent(line, figures, game)) return "ABSENT";
    if (isBlank && GUESTS_HEADING.test(line.name)) {
      guestsOn = line.part ? "" : line.date;
      return "HEADING";
    }
    if (isBlank && guestsOn !== undefined && (sectionNamed(line.name) ?? "guests") !== "guests") {
      guestsOn = undefined;
      return "HEADING";
    }
    if (isBlank) return "NO_FIGURES";
    if (!line.name) refuseInput("It has figures, but no player's name.");
    if (!line.date) refuseInput("It has no date, and neither has any row above it.");
    const person = isOwn ? people.readExactly(line.name) : people.read(line.name);
    const isGuest = person.isGuest || guestsOn === "" || guestsOn === line.date;
    return { ...person, isGuest, line, day: readDate(line.date), figures };
  }

  const entries = await eachRow(lines, (line) => {
    const entry = read(line);
    lastReason = typeof entry === "string" ? entry : undefined;
    if (lastReason) skips.add(line, lastReason, line.name);
    if (!lastReason || lastReason === "GHOST") sums.add(line);
    return typeof entry === "string" ? undefined : entry;
  });
  return entries.length > limits.csvRows ? refuseResults() : entries;
}

function refuseResults(): never {
  const limit = limits.csvRows;
  refuse("LIMIT_EXCEEDED", `A sheet holds at most ${limit} results. Split it between nights.`, {
    limit,
  });
}

/** Adds up the deciding figure down the sheet, to know a total that has no label. */
class Sums {
  readonly #role: string;
  readonly #sums = new Map<string, { sum: number; lines: number }>();

  constructor({ figures: [deciding] }: SheetColumns) {
    this.#role = deciding.role;
  }

  add(line: Line): void {
    for (const key of this.#keysOf(line)) {
      const { sum, lines } = this.#sums.get(key) ?? { sum: 0, lines: 0 };
      this.#sums.set(key, { sum: sum + (this.#figureOf(line) ?? 0), lines: lines + 1 });
    }
  }

  /** Whether a line adds up its night, or its whole column. */
  isSum(line: Line): boolean {
    return this.#keysOf(line).some((key) => {
      const { sum, lines = 0 } = this.#sums.get(key) ?? {};
      return lines > 1 && sum === this.#figureOf(line);
    });
  }

  #keysOf({ column, date, game, table }: Line): string[] {
    return [`${column}`, `${column} ${date} ${game} ${table}`];
  }

  #figureOf({ byRole }: Line): number | undefined {
    return numberIn(byRole[this.#role] ?? "");
  }
}
