import { quote } from "../../core/input.ts";
import { Day } from "../../core/types.ts";
import { refuse } from "../../rules/refusal.ts";

export type DateOrder = "DAY_FIRST" | "MONTH_FIRST";

const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s*/;
const TIME = /(t|,?\s+)\d{1,2}:\d\d(:\d\d(\.\d+)?)?\s*([ap]m)?\s*(z|utc|[+-]\d\d:?\d\d)?$/;
const LONGEST_DATE = 60;
const EXCEL_DAY_ZERO = Date.UTC(1899, 11, 30);
const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * Gives a reader for a column of dates. Without a stated order, 03/04/2024 is read in the order that
 * the column's other dates prove, and refused if they prove none.
 */
export function dateReader(
  column: readonly string[],
  stated: DateOrder | undefined,
): (cell: string) => string {
  const readings = new Map([...new Set(column)].map((cell) => [cell, readingsOf(cell)]));
  const proven = new Set<DateOrder>();
  for (const { DAY_FIRST, MONTH_FIRST } of readings.values()) {
    if (DAY_FIRST && !MONTH_FIRST) proven.add("DAY_FIRST");
    if (MONTH_FIRST && !DAY_FIRST) proven.add("MONTH_FIRST");
  }
  const order = stated ?? (proven.size === 1 ? [...proven][0] : undefined);

  return (cell) => {
    const { DAY_FIRST, MONTH_FIRST } = readings.get(cell) ?? {};
    if (!order && DAY_FIRST && MONTH_FIRST && DAY_FIRST !== MONTH_FIRST) {
      refuse(
        "BAD_USER_INPUT",
        `${quote(cell)} could be ${MONTH_FIRST} or ${DAY_FIRST}. Set \`dateOrder\` to MONTH_FIRST or DAY_FIRST.`,
      );
    }
    return (
      (order ? readings.get(cell)?.[order] : (DAY_FIRST ?? MONTH_FIRST)) ??
      refuse(
        "BAD_USER_INPUT",
        `${quote(cell)} is not a date${stated ? ` in ${stated} order` : ""}. Write it like 2024-03-15.`,
      )
    );
  };
}

/** The day that a cell names in each order. A time of day is dropped. */
function readingsOf(cell: string): Partial<Record<DateOrder, string>> {
  if (cell.length > LONGEST_DATE) return {};
  const text = cell.toLowerCase().replace(WEEKDAY, "").replace(TIME, "");
  const either = (day?: string) => ({ DAY_FIRST: day, MONTH_FIRST: day });
  // A date that has lost its format in Excel is a count of days.
  if (/^[2-6]\d{4}([.,]\d+)?$/.test(text)) {
    const instant = new Date(EXCEL_DAY_ZERO + Number.parseInt(text, 10) * DAY_MS);
    return either(instant.toISOString().slice(0, 10));
  }
  const parts =
    /^(\d{4})(\d\d)(\d\d)$/.exec(text)?.slice(1) ??
    text.replace(/(?<=\d)(st|nd|rd|th)\b|\bof\b/g, "").match(/\d+|\p{L}+/gu) ??
    [];
  if (parts.length !== 3) return {};
  const [first, second, third] = parts as [string, string, string];
  if (/^\d{4}$/.test(first)) return either(dayFrom(first, second, third));
  const DAY_FIRST = dayFrom(third, second, first);
  const MONTH_FIRST = dayFrom(third, first, second);
  return /\D/.test(first + second) ? either(DAY_FIRST ?? MONTH_FIRST) : { DAY_FIRST, MONTH_FIRST };
}

function dayFrom(year: string, month: string, date: string): string | undefined {
  const named = MONTHS.findIndex((name) => month.length >= 3 && name.startsWith(month)) + 1;
  const century = year.length !== 2 ? "" : year < "70" ? "20" : "19";
  const day = `${century}${year}-${String(named || month).padStart(2, "0")}-${date.padStart(2, "0")}`;
  return Day.safeParse(day).data;
}
