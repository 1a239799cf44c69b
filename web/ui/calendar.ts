// Days are written as a date field writes them, such as 2026-03-04. Without a zone, it is this device's.
import { tzOffset } from "@date-fns/tz/tzOffset";

export function dayIn(instant: string | number, timeZone?: string): string {
  return timeIn(instant, timeZone).slice(0, 10);
}

/** As a `datetime-local` field writes it, such as 2026-03-04T19:30. */
export function timeIn(instant: string | number, timeZone?: string): string {
  const time = new Date(instant).getTime();
  return new Date(time + offsetAt(time, timeZone)).toISOString().slice(0, 16);
}

/** The reverse of `timeIn`. `TZDate` can be an hour out when the device's own clocks change. */
export function instantAt(time: string, timeZone?: string): string {
  const onTheClock = Date.parse(`${time}Z`);
  const roughly = onTheClock - offsetAt(onTheClock, timeZone);
  return new Date(onTheClock - offsetAt(roughly, timeZone)).toISOString();
}

/** Where only the day of a game is known, it counts as played at noon. */
export function noonOn(day: string, timeZone?: string): string {
  return instantAt(`${day}T12:00`, timeZone);
}

/** How many milliseconds the zone's clocks are ahead of UTC. */
function offsetAt(time: number, timeZone: string | undefined): number {
  return tzOffset(timeZone, new Date(time)) * 60_000;
}
