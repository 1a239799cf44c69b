import { quote } from "../../core/input.ts";
import type { CardFigures, SheetColumns } from "../../kinds/common/columns.ts";
import { refuseInput } from "../../rules/refusal.ts";
import { readFlag, readMarks, readNumber, recordIn, saysAbsent } from "./cells.ts";
import type { Line } from "./lines.ts";
import type { Column } from "./table.ts";

/** From 1 to 49. A player may really end on 0 or 50. */
const THOUSANDS = /^([1-9]|[1-4]\d)$/;

/** Empty if the line has no figures. They come in the game's own order. */
export function readFigures({ byRole, marks, name }: Line, game: SheetColumns): CardFigures {
  const [deciding] = game.figures;
  const counted = countMarks(byRole[deciding.role] ?? "", marks, game);
  const figures: CardFigures = {};
  for (const { field, role, isFlag } of game.figures) {
    const cell = saysAbsent(byRole[role] ?? "") ? "" : (byRole[role] ?? "");
    const what = `The ${role.toLowerCase().replace("_", " ")}`;
    const figure = isFlag
      ? readFlag(what, cell) || undefined
      : (counted[field] ?? readNumber(what, cell));
    if (figure !== undefined) figures[field] = figure;
  }
  if (figures[deciding.field] === undefined && Object.values(figures).some(Boolean)) {
    refuseInput(`${quote(name)} has no ${deciding.field}. Write 0 if there were none.`);
  }
  return figures[deciding.field] === undefined ? {} : figures;
}

function countMarks(cell: string, marks: readonly string[], game: SheetColumns): CardFigures {
  if (!game.marks) return {};
  const rounds = marks.flatMap(readMarks);
  const won = rounds.filter(Boolean).length;
  const record = rounds.length > 0 ? [won, rounds.length - won] : recordIn(cell);
  return record ? { [game.marks.won]: record[0], [game.marks.lost]: record[1] } : {};
}

/** Typed without quotes, 10,250 is two cells, and the second may lie under a heading such as Notes. */
export function requireUnsplit(
  { cells }: Line,
  scores: readonly Column[],
  game: SheetColumns,
): void {
  for (const { index } of scores) {
    const [thousands = "", rest = ""] = [cells[index], cells[index + 1]];
    const looksSplit = THOUSANDS.test(thousands) && /^\d{3}$/.test(rest);
    if (looksSplit && !game.isLikelyScore(Number(thousands))) {
      refuseInput(
        `${thousands},${rest} is read as two cells. Put quotes around it, or drop the comma.`,
      );
    }
  }
}

/** A sheet's formulas give someone who stayed at home noughts, where she has no figures. */
export function isAbsent(line: Line, figures: CardFigures, { marks }: SheetColumns): boolean {
  if (Object.values(figures).some(Boolean)) return false;
  if (marks && figures[marks.lost] === 0) return true;
  const own = line.column ? Object.values(line.byRole) : line.cells;
  const isBlank = Object.keys(figures).length === 0;
  // Beside a nought, a lone letter or "Sub" more likely names a team or a status.
  const isSaid = (cell = ""): boolean =>
    cell !== line.name && saysAbsent(cell) && (isBlank || !/^(..?|sub|away|out)$/i.test(cell));
  return own.some(isSaid);
}
