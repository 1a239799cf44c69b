export const kindNames = { BUNCO: "Bunco", FARKLE: "Farkle" } as const;
export const roleNames = {
  VIEWER: "Viewer",
  SCOREKEEPER: "Scorekeeper",
  ORGANIZER: "Organizer",
} as const;

type Figure = number | null | undefined;

/** A figure that is unknown shows as a dash, never as zero. */
function formatter(options: Intl.NumberFormatOptions): (value: Figure) => string {
  const { format } = new Intl.NumberFormat(undefined, options);
  return (value) => (typeof value === "number" ? format(value) : "–");
}

export const figure = formatter({ maximumFractionDigits: 0 });
export const percent = formatter({ style: "percent" });
export const decimal = formatter({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
const amount = formatter({ minimumFractionDigits: 2 });

/** A league names no currency, so neither does the page. */
export function money(cents: number): string {
  return amount(cents / 100);
}

export function count(value: number, noun: string, plural = `${noun}s`): string {
  return `${figure(value)} ${value === 1 ? noun : plural}`;
}

export function listed(names: readonly (string | undefined)[]): string {
  return new Intl.ListFormat("en").format(names.filter((name) => name !== undefined));
}

export function day(instant: string, timeZone?: string): string {
  return new Date(instant).toLocaleDateString(undefined, { dateStyle: "medium", timeZone });
}

export function timeOfDay(instant: string, timeZone: string): string {
  return new Date(instant).toLocaleTimeString(undefined, { timeStyle: "short", timeZone });
}

export function dayAndTime(instant: string, timeZone?: string): string {
  const style = { dateStyle: "medium", timeStyle: "short", timeZone } as const;
  return new Date(instant).toLocaleString(undefined, style);
}

export function oneTo(last: number): number[] {
  return Array.from({ length: last }, (_, index) => index + 1);
}
