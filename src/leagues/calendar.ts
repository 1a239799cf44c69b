import { TZDate } from "@date-fns/tz";
import { Text } from "../core/types.ts";
import { limits } from "../limits.ts";

export const TimeZone = Text.max(limits.nameLength).refine(
  isTimeZone,
  "must be an IANA time zone such as America/Chicago",
);

// Newer runtimes also take a bare offset, which knows nothing of summer time.
function isTimeZone(name: string): boolean {
  try {
    return /^[a-z]/i.test(
      new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone,
    );
  } catch {
    return false;
  }
}

/** The instant at which clocks in the zone show this hour of the day. Hour 24 is the next midnight. */
export function instantAt(day: string, hour: number, timeZone: string): Date {
  const [year, month, date] = day.split("-").map(Number) as [number, number, number];
  return new Date(new TZDate(year, month - 1, date, hour, timeZone).getTime());
}

/** Where only the day is known. Noon stays on that day if the league moves to a nearby zone. */
export function noonOf(day: string, timeZone: string): Date {
  return instantAt(day, 12, timeZone);
}

export function dayOf(instant: Date, timeZone = "UTC"): string {
  return new TZDate(instant, timeZone).toISOString().slice(0, 10);
}
