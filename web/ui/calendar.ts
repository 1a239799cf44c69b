// Days are written as a date field writes them, such as 2026-03-04. Without a zone, it is this device's.
import { TZDate } from "@date-fns/tz";

export function dayIn(instant: string | number, timeZone?: string): string {
  return timeIn(instant, timeZone).slice(0, 10);
}

/** As a `datetime-local` field writes it, such as 2026-03-04T19:30. */
export function timeIn(instant: string | number, timeZone?: string): string {
  return new TZDate(new Date(instant), timeZone).toISOString().slice(0, 16);
}

/** The reverse of `timeIn`. */
export function instantAt(time: string, timeZone?: string): string {
  const [year = 0, month = 0, date = 0, hours = 0, minutes = 0] = time.split(/\D/).map(Number);
  const instant = new TZDate(Date.now(), timeZone);
  instant.setFullYear(year, month - 1, date);
  return new Date(instant.setHours(hours, minutes, 0, 0)).toISOString();
}

/** Where only the day of a game is known, it counts as played at noon. */
export function noonOn(day: string, timeZone?: string): string {
  return instantAt(`${day}T12:00`, timeZone);
}
