import { quote } from "../../core/input.ts";
import { pause } from "../../core/plain.ts";
import { Day } from "../../core/types.ts";
import { refuseInput } from "../../rules/refusal.ts";
import { type DateOrder, NO_YEAR, type Readings, readingsOf } from "./dates.ts";
import { asMonthAndYear, requireYearLast, weighYears, type YearHints, yearsOf } from "./years.ts";

export interface DateHints extends YearHints {
  timeZone: string;
  dateOrder?: DateOrder;
}

/**
 * Gives a reader for a sheet's dates, from all of them as they stand. Without a stated order,
 * 03/04/2024 is read in the order that the other dates prove, and refused if they prove none.
 */
export async function dateReader(
  cells: readonly string[],
  hints: DateHints,
): Promise<(cell: string) => string> {
  const distinct = [...new Set(cells)];
  const { title, areMonthsAndYears } = weighYears(distinct, hints);
  const readings = new Map<string, Readings>();
  for (const cell of distinct) {
    await pause();
    readings.set(cell, readingsOf(areMonthsAndYears ? asMonthAndYear(cell) : cell, hints.timeZone));
  }
  if (!hints.dateOrder) requireYearLast(distinct);
  const order = hints.dateOrder ?? provenOrder([...readings.values()]);
  const inOrder = ({ DAY_FIRST, MONTH_FIRST }: Readings): string | undefined =>
    order ? { DAY_FIRST, MONTH_FIRST }[order] : (DAY_FIRST ?? MONTH_FIRST);
  const days = cells.flatMap((cell) => inOrder(readings.get(cell) ?? {}) ?? []);
  const years = yearsOf(
    days.filter((day) => day.startsWith(NO_YEAR)),
    { year: hints.year, title },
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

function provenOrder(readings: readonly Readings[]): DateOrder | undefined {
  const dayFirst = readings.some(({ DAY_FIRST, MONTH_FIRST }) => DAY_FIRST && !MONTH_FIRST);
  const monthFirst = readings.some(({ DAY_FIRST, MONTH_FIRST }) => MONTH_FIRST && !DAY_FIRST);
  if (dayFirst === monthFirst) return undefined;
  return dayFirst ? "DAY_FIRST" : "MONTH_FIRST";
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
