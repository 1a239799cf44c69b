import { groupBy } from "../../core/plain.ts";
import type { SheetColumns } from "../../kinds/common/columns.ts";
import { holdsFigures, splitHeading } from "./figure-columns.ts";
import { looksLikeName } from "./people.ts";
import { isHeadedFor, NAME } from "./roles.ts";
import { type Column, columnFor, type Group, mostly, type Table } from "./table.ts";
import { figureCandidates, join } from "./wide-layouts.ts";
import { plain } from "./words.ts";

const SEAT =
  /^((player|name|p)(\d|[a-d])|home|away|visitor|winner|loser|opponent|runnerup|1st|2nd|3rd|4th)(player|name|place)?$/;

/** Date, Player 1, Score 1, Player 2, Score 2; or Home and Away, or Winner and Loser. */
export function findSeatColumns(table: Table, game: SheetColumns): boolean {
  const [deciding] = game.figures;
  const seats = table.columns.filter(
    (column) =>
      column.role === "NAME" ||
      (!column.role &&
        (SEAT.test(plain(column.label)) ||
          (isHeadedFor(NAME, column.label) && mostly(column, looksLikeName))) &&
        !holdsFigures(column)),
  );
  const figures = figureCandidates(table, game).flatMap((column) => {
    const split = splitHeading(column, game);
    const role = column.role ?? split?.figure.role;
    return role ? { column, role, subject: split?.subject ?? "" } : [];
  });
  const byRole = groupBy(figures, ({ role }) => role);
  const scored = byRole.get(deciding.role) ?? [];
  const scores = scored.map(({ column }) => column);
  const seatNamed = (subject: string): Column | undefined =>
    subject ? seats.find(({ label }) => seatKey(label) === seatKey(subject)) : undefined;
  // A score names its seat, or follows it under the same heading as the first seat's.
  const isSeated = ({ column, subject }: (typeof scored)[number], place: number): boolean =>
    seatNamed(subject) !== undefined ||
    (seats.findLast(({ index }) => index < column.index) === seats[place] &&
      (column.mappedBy !== undefined || column.label === scores[0]?.label));
  if (seats.length < 2 || scores.length !== seats.length || !scored.every(isSeated)) return false;
  if (!columnFor(table, "DATE") || onlyRepeatsRows(table, seats, scores)) return false;
  if (mayBeTwoLists(table, seats)) return false;

  for (const seat of seats) join(seat, {}, "NAME");
  for (const columns of byRole.values()) {
    if (columns.length !== seats.length) continue;
    for (const [place, { column, role, subject }] of columns.entries()) {
      join(column, (seatNamed(subject) ?? seats[place])?.group as Group, role);
    }
  }
  return true;
}

/** Past an empty column, a second "Player" may start another table's list, or the standings. */
function mayBeTwoLists({ columns }: Table, seats: Column[]): boolean {
  const [first, second] = seats as [Column, Column];
  const areAlike = [first, second].every(({ label }) => isHeadedFor(NAME, label));
  const between = columns.slice(first.index, second.index);
  const hasGap = between.some(({ heading, samples }) => !heading && samples.length === 0);
  return areAlike && hasGap && !second.mappedBy;
}

/** What "Player 2" shares with "P2", and "Winner" with "Winning". */
function seatKey(text: string): string {
  return plain(text)
    .replace(/^(player|name|p)(?=.)/, "")
    .slice(0, 3);
}

/** Whether each player has her own row, and the other columns only repeat her opponent's or the winner's. */
function onlyRepeatsRows(table: Table, seats: Column[], scores: Column[]): boolean {
  if (!isHeadedFor(NAME, seats[0]?.label ?? "") || /\d/.test(seats[0]?.label ?? "")) return false;
  const body = table.sheet.rows.slice(table.headerIndex + 1);
  const [own = [], others = []] = seats
    .slice(0, 2)
    .map((seat, place) =>
      body
        .filter((row) => row[seat.index])
        .map((row) => `${row[seat.index]} ${row[scores[place]?.index ?? -1]}`),
    );
  const inOwnRow = new Set(own);
  return others.every((card) => inOwnRow.has(card));
}
