import { quote } from "../../core/input.ts";
import { refuse, refuseInput } from "../../rules/refusal.ts";
import { readFlag } from "./cells.ts";
import { eachRow } from "./each-row.ts";
import { namesAnyGame } from "./game-names.ts";
import {
  isContactDetail,
  isGhost,
  isTotal,
  type NameHints,
  nameIn,
  People,
  type Person,
  saysGuest,
} from "./people.ts";
import { saysFormer } from "./roster-table.ts";
import { sectionNamed } from "./sections.ts";
import { Skips } from "./skips.ts";
import { cellsByRole, isRead, type Row, rowsOf, type Table, textOf } from "./table.ts";
import type { RowOptions, Skipped, SkipReason } from "./types.ts";

const TITLE = /\b(roster|club|league|group|list|directory|20\d\d)\b/i;
/** No name holds a whole date or a sum of money. */
const FOOTNOTE =
  /\b\d{1,2}\/\d{1,2}\/\d\d|\b\d{4}-\d\d-\d\d\b|[$€£]\d|^(last )?(updated|revised|as of)\b/i;
const OWN_STANDINGS = "Rank, Player, Games played, Games won, Win rate";

export async function readRoster(
  table: Table,
  options: RowOptions & NameHints,
): Promise<{ members: Person[]; skipped: Skipped[] }> {
  const [skipRows, keepRows] = [new Set(options.skipRows), new Set(options.keepRows)];
  const rows = await rowsOf(table, skipRows);
  const columns = table.columns.filter(isRead);
  const people = await People.of(options, []);
  const isOwn = textOf(table.sheet.rows[table.headerIndex] ?? []).startsWith(OWN_STANDINGS);
  const skips = new Skips();
  const rowOf = new Map<string, number>();
  let section = sectionNamed(table.titles.at(-1) ?? "") ?? "members";

  function whyNobody(row: Row, name: string, status: string): SkipReason | undefined {
    const text = textOf(row.cells);
    if (people.isVouchedFor(name)) return undefined;
    // A second header, such as "Sub name,Phone", has more headings beside it.
    const mayHead = text === name || !name || / names?$/i.test(name);
    const named = mayHead ? sectionNamed(name || text) : undefined;
    section = named ?? section;
    const isAside = table.layout === "LIST" && (isTitle(row, table) || isContactDetail(name));
    if (named || isAside) return "HEADING";
    if (text === name && FOOTNOTE.test(name)) return "HEADING";
    if (name ? people.isTotal(name, true) : row.cells.some(isTotal)) return "TOTAL";
    if (isGhost(name)) return "GHOST";
    return section === "former" || saysFormer(status) ? "FORMER_MEMBER" : undefined;
  }

  function admit(text: string, isGuest: boolean, { number }: Row): Person {
    const person = isOwn ? people.readExactly(text) : people.read(text);
    const earlier = rowOf.get(person.nameKey);
    if (earlier) {
      const message = `${quote(person.name)} is in row ${earlier} too. Remove one, or add an initial.`;
      refuse("NAME_TAKEN", message);
    }
    rowOf.set(person.nameKey, number);
    return { ...person, isGuest: isGuest || person.isGuest };
  }

  const members = await eachRow(rows, (row): Person[] => {
    const cells = cellsByRole(row.cells, columns);
    const { GUEST: flag = "", STATUS: status = "", GUEST_NAME: guest } = cells;
    const name = nameIn(cells);
    const isKept = isOwn || keepRows.has(row.number);
    const reason = skipRows.has(row.number) ? "ASKED" : !isKept && whyNobody(row, name, status);
    if (reason) skips.add(row, reason, name);
    const guests = guest && reason !== "ASKED" ? [admit(guest, true, row)] : [];
    if (reason || (guest && !name)) return guests;
    if (!name) refuseInput("It has no name. Add one, or skip the row.");
    const isGuest =
      section === "guests" || saysGuest(status) || saysGuest(flag) || readFlag("Guest", flag);
    return [admit(name, isGuest, row), ...guests];
  });
  return { members: members.flat(), skipped: skips.list() };
}

/** A bare list may have a title, which says so in its words or stands apart above the names. */
function isTitle({ number, cells }: Row, { sheet: { rows } }: Table): boolean {
  const [text = "", beside] = cells.filter(Boolean);
  const isFilled = (row: number): boolean => rows[row - 1]?.some(Boolean) ?? false;
  if (text.endsWith(":") && !beside) return true;
  if (number > 3) return false;
  const standsApart = number === 1 && !isFilled(2) && isFilled(3) && isFilled(4);
  return (
    TITLE.test(text) ||
    (namesAnyGame(text) && text.includes(" ") && number === 1) ||
    (standsApart && !beside)
  );
}
