import { quote } from "../../core/input.ts";
import { groupBy } from "../../core/plain.ts";
import type { SheetColumns } from "../../kinds/common/columns.ts";
import { datesIn, isDate } from "./dates.ts";
import { holdsFigures, splitHeading } from "./figure-columns.ts";
import { mentionsTotal } from "./people.ts";
import { freeColumns } from "./roles.ts";
import { type Group, setFault, type Table } from "./table.ts";
import { figureCandidates, isOtherMatter, join } from "./wide-layouts.ts";

const MONEY = /\$|\b(paid|dues|fees?|pot|prizes?|payout|buy.?in)\b/i;

function dateIn(heading: string): string | undefined {
  if (isDate(heading)) return heading;
  const [date, another] = datesIn(heading);
  return another || mentionsTotal(heading) ? undefined : date;
}

/** Name, 1/19/2024, 2/16/2024; or several figures under each date. */
export function findNightColumns(table: Table, game: SheetColumns): boolean {
  const [deciding] = game.figures;
  const candidates = figureCandidates(table, game);
  const dated = candidates.flatMap((column) => {
    const split = splitHeading(column, game);
    const date = dateIn(split?.subject ?? (column.over ? "" : column.label));
    const isBare = !split && (date === column.label || /game/i.test(column.label));
    const key = column.over || date;
    return date && !MONEY.test(column.label)
      ? { column, date, key, isBare, figure: split?.figure }
      : [];
  });
  const hasBare = dated.some(({ isBare }) => isBare);
  const isOverruled = candidates.some(
    (column) => column.role === deciding.role && !dated.some((each) => each.column === column),
  );
  const hasDeciding = dated.some(({ figure }) => !figure || figure === deciding);
  if (isOverruled || !hasDeciding) return false;

  for (const night of groupBy(dated, ({ key }) => key).values()) {
    const bare = night.filter(({ isBare }) => isBare);
    // Beside bare dates, "Jan Total" is a subtotal.
    const named = night.filter(({ figure }) => figure && !(hasBare && figure === deciding));
    const isDecided = bare.length > 0 || named.some(({ figure }) => figure === deciding);
    const firsts = isDecided ? bare : night.filter(({ figure }) => !figure);
    const group: Group = { date: night[0]?.date };
    // A bare date that is repeated is a second game on that day.
    for (const [index, { column }] of firsts.entries()) {
      join(column, index > 0 && isDecided ? { ...group } : group, deciding.role);
    }
    for (const { column, figure = deciding } of named) join(column, group, figure.role);
  }
  requireEveryNightDated(table);
  return true;
}

function requireEveryNightDated(table: Table): void {
  const first = table.columns.findIndex(({ group }) => group);
  const last = table.columns.findLastIndex(({ group }) => group);
  const undated = freeColumns(table).find((column) => {
    const name = column.over || column.label;
    const isAmongNights = column.index > first && column.index < last;
    return isAmongNights && holdsFigures(column) && !isOtherMatter(name) && !dateIn(name);
  });
  if (!undated) return;
  setFault(
    table,
    `${quote(undated.heading)} (column ${undated.index + 1}) stands among the nights, but is no date. Head it with one, or give it the role IGNORED in \`columns\`.`,
  );
}
