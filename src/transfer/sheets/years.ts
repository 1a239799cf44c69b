// A sheet's dates often leave out the year, or give it in two digits that could be a day.
import { quote } from "../../core/input.ts";
import { refuseInput } from "../../rules/refusal.ts";
import { monthNamed, OTHER_OCCASIONS } from "./dates.ts";

export interface YearHints {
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

/** Says whether cells such as Jan-24 hold years, and gives as much of the title as can be trusted. */
export function weighYears(
  cells: readonly string[],
  hints: YearHints,
): { title: string; areMonthsAndYears: boolean } {
  const title = hints.title.replace(OTHER_YEAR, "");
  const shown = yearsShownIn(cells);
  if (shown.length === 0) return { title, areMonthsAndYears: false };
  const stated = hints.year ? [hints.year] : yearsIn(title);
  const agree =
    stated.length === 0 || shown.some((one) => stated.some((other) => Math.abs(one - other) <= 1));
  // Under "Results 2023", Feb-17 and Mar-17 are days or the title is old. Only `year` can say which.
  return { title: agree ? title : "", areMonthsAndYears: agree };
}

export function asMonthAndYear(cell: string): string {
  return cell.replace(MONTH_AND_NUMBER, "$1 '$2");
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
export function requireYearLast(cells: readonly string[]): void {
  const short = cells.filter((cell) => SHORT_DATE.test(cell));
  const [firsts = [], middles = [], lasts = []] = [0, 3, 6].map((start) => [
    ...new Set(short.map((cell) => Number(cell.slice(start, start + 2)))),
  ]);
  const runAsYears = (numbers: number[]): boolean =>
    Math.max(...numbers) - Math.min(...numbers) < numbers.length;
  if (runAsYears(lasts) || !runAsYears(firsts) || middles.some((month) => month > 12)) return;
  refuseInput(`${quote(short[0] as string)} may begin with its year. Write the years in full.`);
}

/** Gives years to days that lack them, if their order shows one calendar year or one season. */
export function yearsOf(
  listed: readonly string[],
  { year, title }: YearHints,
): Map<string, number> {
  const days = [...new Set(listed)];
  const turns = turnsIn(days);
  const [turn = days.length] = turns;
  const hasNewYear = turns.length === 1 && mayBeNewYear(days.slice(turn - 1, turn + 1));
  const isNewestFirst = turns.length === days.length - 1 && !hasNewYear;
  const isOneYear = turns.length === 0 || isNewestFirst;
  // A sheet that is sorted by player turns back with each of them, and not only at New Year.
  const isSeason =
    hasNewYear && turnsIn(listed).length === 1 && (listed.at(-1) as string) < (days[0] as string);
  const season = /\b(20\d\d) ?[-–/] ?(20)?\d\d\b(?![-/.]\d)/.exec(title)?.[1];
  const titled = yearsIn(title);
  // A title's "2023-24" does not say which of the two a run of months lies in.
  const fromTitle = isSeason ? season : !season && titled.length === 1 ? titled[0] : undefined;
  const first = year ?? Number(fromTitle);
  if (!first || !(isOneYear || isSeason)) return new Map();
  return new Map(days.map((day, index) => [day, isSeason && index >= turn ? first + 1 : first]));
}

/** Where a day is earlier than the one before it. */
function turnsIn(days: readonly string[]): number[] {
  return days.flatMap((day, index) => (day < (days[index - 1] ?? "") ? index : []));
}

/** December and then January is New Year, while February and then January is a step back. */
function mayBeNewYear(twoDays: readonly string[]): boolean {
  const [before = 0, after = 0] = twoDays.map((day) => Number(day.slice(5, 7)));
  return 12 + after - before <= LONGEST_BREAK_IN_MONTHS;
}

function yearsIn(title: string): number[] {
  return [...new Set(title.match(/\b20\d\d\b/g))].map(Number);
}
