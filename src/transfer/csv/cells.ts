import * as z from "zod";
import { parseInput, quote } from "../../core/input.ts";
import { Name } from "../../core/types.ts";
import { refuse } from "../../rules/refusal.ts";
import { plain } from "./sheet.ts";

const UNKNOWN = /^([-–—?]*|#?n\/?a|nan|null|none|unknown)$/i;

export const NAME_HEADINGS = {
  name: ["player", "playername", "name", "fullname", "member", "membername", "players", "names"],
  firstName: ["firstname", "first", "givenname", "forename"],
  lastName: ["lastname", "last", "surname", "familyname"],
};
export type NameColumn = keyof typeof NAME_HEADINGS;

const Named = z.object({ name: Name });

/** From one column or from two; undefined if they are empty. */
export function readName(cells: Partial<Record<NameColumn, string>>): string | undefined {
  const { name: whole, firstName, lastName = "" } = cells;
  // Beside a surname and no first name, a column headed Name holds the first name.
  const name = (
    firstName === undefined ? `${whole} ${lastName}` : whole || `${firstName} ${lastName}`
  ).trim();
  if (name.includes("\uFFFD")) {
    refuse("BAD_USER_INPUT", `${quote(name)} has lost a letter. Save the file as "CSV UTF-8".`);
  }
  return name ? parseInput(Named, { name }).name : undefined;
}

// Every figure is whole, so three digits after a point or comma make it a thousands separator.
const WHOLE_NUMBER =
  /^(?<sign>[-−+]?)(?<digits>\d+|[1-9]\d{0,2}(?<separator>[,.'’\s])\d{3}(\k<separator>\d{3})*)([.,]0{1,2})?$/;

/** Undefined if the cell is empty or says that the figure is unknown. */
export function readNumber(what: string, cell = ""): number | undefined {
  if (UNKNOWN.test(cell)) return undefined;
  // Accountants write a minus as brackets.
  const signed = cell.normalize("NFKC").replace(/^\((.*)\)$/, "-$1");
  const { sign, digits } = WHOLE_NUMBER.exec(signed)?.groups ?? {};
  if (digits === undefined) {
    refuse("BAD_USER_INPUT", `${what} must be a whole number, not ${quote(cell)}.`);
  }
  const size = Number(digits.replace(/\D/g, ""));
  return sign === "-" || sign === "−" ? 0 - size : size;
}

export function readFlag(what: string, cell = ""): boolean | undefined {
  if (UNKNOWN.test(cell)) return undefined;
  if (/^(y|yes|t|true|x|✓|✔|1([.,]0+)?)$/i.test(cell)) return true;
  if (/^(n|no|f|false|0([.,]0+)?)$/i.test(cell)) return false;
  refuse("BAD_USER_INPUT", `${what} must be yes or no, not ${quote(cell)}.`);
}

/** Whether a row adds up the ones above it. Excel's subtotals read "3/15/2024 Total". */
export function isTotalRow(date = "", name = ""): boolean {
  // Beside a date, Sum may be someone's name.
  return (
    /totals?$/.test(plain(date)) ||
    /^(sub|grand)?totals?$/.test(plain(name)) ||
    plain(date || name) === "sum"
  );
}
