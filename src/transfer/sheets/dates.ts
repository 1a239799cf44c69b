import { Day } from "../../core/types.ts";
import { vocabulary } from "../../kinds/common/columns.ts";
import { dayOf } from "../../leagues/calendar.ts";

export type DateOrder = "DAY_FIRST" | "MONTH_FIRST";
/** The day that a cell names in each order. */
export type Readings = Partial<Record<DateOrder, string>>;

/** Stands in for a year that a cell leaves out. It is a leap year, long before any club's books. */
export const NO_YEAR = "1904";

/** In a title, these words come before a date that is not a night's. */
export const OTHER_OCCASIONS =
  "as of|as at|since|established|founded|est(?=\\W+\\d)|updated|revised|printed|exported|generated|created|next";

const MONTHS = vocabulary(
  "january february march april may june july august september october november december",
);
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s*/;
const TIME =
  /(t|,?\s+(at\s+)?)(?<hour>\d{1,2}):(?<minute>\d\d)(:\d\d(\.\d+)?)?\s*(?<half>[ap]m)?\s*(?<zone>z|utc|gmt|(utc|gmt)?(?<sign>[+-])(?<hours>\d\d?):?(?<minutes>\d\d)?|[ecmp][sd]t)?$/;
// The North American zones that forms and exports give by name, in hours behind UTC in winter.
const HOURS_BEHIND: Record<string, number> = { e: 5, c: 6, m: 7, p: 8 };
const LONGEST_DATE = 60;
const LONGEST_TITLE = 300;
const EXCEL_DAY_ZERO = Date.UTC(1899, 11, 30);
const MINUTE_MS = 60 * 1000;
const DAY_MS = 24 * 60 * MINUTE_MS;

const MONTH = `(?:${MONTHS.join("|")}|sept|${MONTHS.map((name) => name.slice(0, 3)).join("|")})\\b\\.?`;
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?\b`;
const DATE_IN_TEXT = new RegExp(
  [
    String.raw`\b\d{4}[-/.]\d\d?[-/.]\d\d?\b`,
    String.raw`\b\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)\b`,
    String.raw`\b${MONTH}[ -]*${DAY}(?:[, ]+\d{4}\b|-\d{2,4}\b)?`,
    String.raw`\b${DAY}[ .-]*(?:of )?${MONTH}(?:[, ]+\d{4}\b|-\d{2,4}\b)?`,
    String.raw`\b\d\d?/\d\d?\b`,
  ].join("|"),
  "gi",
);

/** The days that a title or a heading mentions, as it writes them. */
export function datesIn(text: string): string[] {
  return text.slice(0, LONGEST_TITLE).match(DATE_IN_TEXT) ?? [];
}

export function isDate(cell: string): boolean {
  return Object.values(readingsOf(cell, "UTC")).some(Boolean);
}

export function isMonth(word: string): boolean {
  return monthNamed(word) > 0;
}

/** A time with a zone belongs to its day in `timeZone`. Any other time of day is dropped. */
export function readingsOf(cell: string, timeZone: string): Readings {
  if (cell.length > LONGEST_DATE) return {};
  const text = cell.toLowerCase().replace(WEEKDAY, "");
  const { DAY_FIRST, MONTH_FIRST } = daysNamed(text.replace(TIME, ""));
  const time = TIME.exec(text)?.groups;
  const inZone = (day?: string): string | undefined =>
    day && time?.zone
      ? dayOf(new Date(Date.parse(day) + minutesInUtc(time) * MINUTE_MS), timeZone)
      : day;
  return { DAY_FIRST: inZone(DAY_FIRST), MONTH_FIRST: inZone(MONTH_FIRST) };
}

function minutesInUtc(time: Record<string, string | undefined>): number {
  const { hour, minute, half, zone = "", sign, hours = 0, minutes = 0 } = time;
  const hourOfDay = half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour);
  const behind = (HOURS_BEHIND[zone.charAt(0)] ?? 0) - Number(zone.endsWith("dt"));
  const ahead = (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  return (hourOfDay + behind) * 60 + Number(minute) - ahead;
}

function daysNamed(text: string): Readings {
  // A date that has lost its format in Excel is a count of days.
  if (/^[2-6]\d{4}([.,]\d+)?$/.test(text)) {
    const instant = new Date(EXCEL_DAY_ZERO + Number.parseInt(text, 10) * DAY_MS);
    return either(instant.toISOString().slice(0, 10));
  }
  const parts =
    /^(\d{4})(\d\d)(\d\d)$/.exec(text)?.slice(1) ??
    text.replace(/(?<=\d)(st|nd|rd|th)\b|\bof\b/g, "").match(/\d+|\p{L}+/gu) ??
    [];
  const [first = "", second = "", third = ""] = parts;
  if (parts.length === 3) {
    return isYear(first)
      ? either(dayFrom(first, second, third))
      : inBothOrders(first, second, third);
  }
  // A month by itself stands for its first day.
  if (parts.length === 1) return isMonth(first) ? either(dayFrom(NO_YEAR, first, "1")) : {};
  // Two bare numbers are as likely a score as a date.
  if (parts.length !== 2 || !/[/\p{L}]|^\d{4}-/u.test(text)) return {};
  if (isYear(first)) return either(dayFrom(first, second, "1"));
  if (isYear(second) || /['’]/.test(text)) return either(dayFrom(second, first, "1"));
  return inBothOrders(first, second, NO_YEAR);
}

function inBothOrders(first: string, second: string, year: string): Readings {
  const DAY_FIRST = dayFrom(year, second, first);
  const MONTH_FIRST = dayFrom(year, first, second);
  return /\D/.test(first + second) ? either(DAY_FIRST ?? MONTH_FIRST) : { DAY_FIRST, MONTH_FIRST };
}

function either(day: string | undefined): Readings {
  return { DAY_FIRST: day, MONTH_FIRST: day };
}

function isYear(part: string): boolean {
  return /^\d{4}$/.test(part);
}

/** From 1, or 0 if the word names none. */
export function monthNamed(word: string): number {
  return MONTHS.findIndex((name) => word.length >= 3 && name.startsWith(word)) + 1;
}

function dayFrom(year: string, month: string, date: string): string | undefined {
  const century = year.length !== 2 ? "" : year < "70" ? "20" : "19";
  const number = String(monthNamed(month) || month);
  const day = `${century}${year}-${number.padStart(2, "0")}-${date.padStart(2, "0")}`;
  return /^[\d-]{10}$/.test(day) ? Day.safeParse(day).data : undefined;
}
