import { quote } from "../../core/input.ts";
import { pause } from "../../core/plain.ts";
import { Day } from "../../core/types.ts";
import { refuseInput } from "../../rules/refusal.ts";
import {
  type DateOrder,
  monthNamed,
  NO_YEAR,
  OTHER_OCCASIONS,
  type Readings,
  readingsOf,
} from "./dates.ts";

export interface DateHints {
  timeZone: string;
  dateOrder?: DateOrder;
  /** The year of the first night, for dates that have none. */
  year?: number;
  /** What stands above the header, and the sheet's name. */
  title: string;
}

const MONTH_AND_NUMBER = /^([a-z]{3,9})-(\d\d)$/i;
const SHORT_DATE = /^\d\d[-/.]\d\d[-/.]\d\d$/;
/** When a club began, or a sheet was saved, is not when its nights were. */
const OTHER_YEAR = new RegExp(`\\b(${OTHER_OCCASIONS})\\b.{0,30}?\\b20\\d\\d\\b`, "gi");
const LONGEST_BREAK_IN_MONTHS = 9;

/**
 * Gives a reader for a sheet's dates, from all of them as they stand. Without a stated order,
 * 03/04/2024 is read in the order that the other dates prove, and refused if they prove none.
 */
export async function dateReader(
  cells: readonly string[],
  hints: DateHints,
): Promise<(cell: string) => string> {
  const distinct = [...new Set(cells)];
  const title = hints.title.replace(OTHER_YEAR, "");
  const shown = yearsShownIn(distinct);
  const stated = hints.year ? [hints.year] : yearsIn(title);
  // Under "Bunco 2023", Feb-17 and Mar-17 are days or the title is old. Only `year` can say which.
  const disagree =
    shown.length > 0 &&
    stated.length > 0 &&
    !shown.some((one) => stated.some((other) => Math.abs(one - other) <= 1));
  const spelledOut =
    shown.length > 0 && !disagree
      ? (cell: string) => (MONTH_AND_NUMBER.test(cell) ? cell.replace("-", " '") : cell)
      : (cell: string) => cell;
  const readings = new Map<string, Readings>();
  for (const cell of distinct) {
    await pause();
    readings.set(cell, readingsOf(spelledOut(cell), hints.timeZone));
  }
  if (!hints.dateOrder) requireYearLast(distinct);
  const order = hints.dateOrder ?? provenOrder([...readings.values()]);
  const inOrder = ({ DAY_FIRST, MONTH_FIRST }: Readings): string | undefined =>
    order ? { DAY_FIRST, MONTH_FIRST }[order] : (DAY_FIRST ?? MONTH_FIRST);
  const days = cells.flatMap((cell) => inOrder(readings.get(cell) ?? {}) ?? []);
  const years = yearsOf(
    days.filter((day) => day.startsWith(NO_YEAR)),
    { ...hints, title: disagree ? "" : title },
  );

  return (cell) => {
    const reading = readings.get(cell) ?? {};
    if (!order) requireOneReading(cell, reading);
    const day = inOrder(reading) ?? refuseDate(cell, hints.dateOrder);
    if (!day.startsWith(NO_YEAR)) return day;
    const year =
      years.get(day) ??
      refuseInput(
        `${quote(cell)} has no year. Write the years in, or if the nights are in order and span at most a year, set \`year\` to that of the first.`,
        { field: "year" },
      );
    return Day.safeParse(day.replace(NO_YEAR, String(year))).data ?? refuseDate(cell);
  };
}

/**
 * Excel shows January 2024 as Jan-24, which is also a day. Gives those numbers if they run as years
 * do, which change only at New Year.
 */
function yearsShownIn(cells: readonly string[]): number[] {
  const dates = cells.flatMap((cell) => {
    const [, month, number] = MONTH_AND_NUMBER.exec(cell.toLowerCase()) ?? [];
    return month ? { month: monthNamed(month), year: 2000 + Number(number) } : [];
  });
  const areYears = dates.every((date, index) => {
    const before = dates[index - 1] ?? date;
    const [years, months] = [date.year - before.year, date.month - before.month];
    const isYearly = months === 0 && Math.abs(years) === 1;
    return years === 0 || isYearly || Math.abs(years * 12 + months) <= LONGEST_BREAK_IN_MONTHS;
  });
  return dates.length > 1 && areYears ? dates.map(({ year }) => year) : [];
}

/** 24-03-15 is read with its year last, unless only its first numbers run as years do. */
function requireYearLast(cells: readonly string[]): void {
  const short = cells.filter((cell) => SHORT_DATE.test(cell));
  const runAsYears = (start: number): boolean => {
    const numbers = [...new Set(short.map((cell) => Number(cell.slice(start, start + 2))))];
    return Math.max(...numbers) - Math.min(...numbers) < numbers.length;
  };
  if (short.length < 2 || runAsYears(6) || !runAsYears(0)) return;
  refuseInput(
    `${quote(short[0] as string)} may begin with its year. Write the years in full or, if they come last, set dateOrder.`,
    { field: "dateOrder" },
  );
}

function yearsIn(title: string): number[] {
  return [...new Set(title.match(/\b20\d\d\b/g))].map(Number);
}

function provenOrder(readings: readonly Readings[]): DateOrder | undefined {
  const dayFirst = readings.some(({ DAY_FIRST, MONTH_FIRST }) => DAY_FIRST && !MONTH_FIRST);
  const monthFirst = readings.some(({ DAY_FIRST, MONTH_FIRST }) => MONTH_FIRST && !DAY_FIRST);
  if (dayFirst === monthFirst) return undefined;
  return dayFirst ? "DAY_FIRST" : "MONTH_FIRST";
}

/** Gives years to days that lack them, if their order shows one calendar year or one season. */
function yearsOf(listed: readonly string[], { year, title }: DateHints): Map<string, number> {
  const days = [...new Set(listed)];
  const turns = turnsIn(days);
  const season = /\b(20\d\d) ?[-–/] ?(20)?\d\d\b(?![-/.]\d)/.exec(title)?.[1];
  const titled = yearsIn(title);
  const isOneYear = turns.length === 0 || isNewestFirst(days);
  const [newYear = days.length] = isOneYear ? [] : turns;
  // A sheet that is sorted by player turns back with each of them, and not only at New Year.
  const isSeason =
    turns.length === 1 &&
    turnsIn(listed).length === 1 &&
    (listed.at(-1) as string) < (days[0] as string);
  // A title's "2023-24" does not say which of the two a run of months lies in.
  const fromTitle = isSeason ? season : !season && titled.length === 1 ? titled[0] : undefined;
  const first = year ?? Number(fromTitle);
  if (!first || !(isOneYear || isSeason)) return new Map();
  return new Map(days.map((day, index) => [day, index < newYear ? first : first + 1]));
}

/** February and then January is a step back, while December and then January is New Year. */
function isNewestFirst(days: readonly string[]): boolean {
  if (turnsIn(days).length < days.length - 1) return false;
  const [first = 0, second = 0] = days.map((day) => Number(day.slice(5, 7)));
  return days.length > 2 || 12 + second - first > LONGEST_BREAK_IN_MONTHS;
}

/** Where a day is earlier than the one before it. */
function turnsIn(days: readonly string[]): number[] {
  return days.flatMap((day, index) => (day < (days[index - 1] ?? "") ? index : []));
}

function requireOneReading(cell: string, { DAY_FIRST, MONTH_FIRST }: Readings): void {
  if (!DAY_FIRST || !MONTH_FIRST || DAY_FIRST === MONTH_FIRST) return;
  const both = `${MONTH_FIRST} or ${DAY_FIRST}`.replaceAll(`${NO_YEAR}-`, "");
  refuseInput(`${quote(cell)} could be ${both}. Set \`dateOrder\` to MONTH_FIRST or DAY_FIRST.`, {
    field: "dateOrder",
  });
}

function refuseDate(cell: string, order?: DateOrder): never {
  refuseInput(
    `${quote(cell)} is not a date${order ? ` with the ${order === "DAY_FIRST" ? "day" : "month"} first` : ""}. Write it like 2024-03-15.`,
  );
}
