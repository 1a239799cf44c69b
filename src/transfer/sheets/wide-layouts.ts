import { type FigureColumn, type SheetColumns, vocabulary } from "../../kinds/common/columns.ts";
import { areLikely, splitHeading } from "./figure-columns.ts";
import { mentionsTotal } from "./people.ts";
import type { Column, Group, Table } from "./table.ts";
import { plain, wordsOf } from "./words.ts";

// In a wide layout a row holds several cards. Each has a function that looks for it, and if it is
// there, sorts the columns into a group for each card.

/** A heading with one of these words is not a player's name, nor a night. */
const OTHER_MATTERS = vocabulary(`amount attendance buyin comment comments diff difference dues
  duration game games hosted hostess id location loser losing margin minutes note notes number paid
  payout played players pot prize prizes rank remarks rounds score scores season snacks spread target
  theme time turns venue where winner winners winning winnings wk %`);
/** These are surnames too, so they count only by themselves. */
const OTHER_WORDS = vocabulary("best fee food high host lead leader low month no place week year");
const GAME_HEADING = /^(game|g)\d+(score|total)?$/;

export function isOtherMatter(heading: string): boolean {
  const words = wordsOf(heading);
  if (words.length > 0 && words.every((word) => OTHER_WORDS.includes(word))) return true;
  return mentionsTotal(heading) || words.some((word) => OTHER_MATTERS.includes(word));
}

/** Those without a role, and those that the caller has mapped to a figure. */
export function figureCandidates({ columns }: Table, { figures }: SheetColumns): Column[] {
  return columns.filter(({ role }) => !role || figures.some((figure) => figure.role === role));
}

export function join(column: Column, group: Group, role: string): void {
  column.group = group;
  column.role ??= role;
}

/** Date, Player, Game 1, Game 2. In a game of rounds, such columns are parts of one night. */
export function findGameColumns(table: Table, game: SheetColumns): boolean {
  const [{ role }] = game.figures;
  const candidates = figureCandidates(table, game);
  const games = candidates.filter(({ label }) => GAME_HEADING.test(plain(label)));
  const isOverruled = candidates.some((column) => column.role === role && !games.includes(column));
  if (game.marks || isOverruled || games.length < 2 || !areLikely(games, game)) return false;
  for (const column of games) join(column, { game: column.label }, role);
  return true;
}

/** Cells under bare dates or names are the deciding figure, unless a title names only another. */
export function otherFigureInTitle(
  { layout, titles, columns }: Table,
  game: SheetColumns,
): { title: string; figure: FigureColumn } | undefined {
  if (layout !== "COLUMN_PER_NIGHT" && layout !== "COLUMN_PER_PLAYER") return undefined;
  const [deciding, ...others] = game.figures;
  const isStated = columns.some(
    (column) => column.role === deciding.role && (column.mappedBy || splitHeading(column, game)),
  );
  const isTitled = titles.flatMap(wordsOf).some((word) => deciding.headings.includes(word));
  if (isStated || isTitled) return undefined;
  for (const title of titles) {
    const figure = others.find(({ field }) => wordsOf(title).includes(field));
    if (figure) return { title, figure };
  }
  return undefined;
}
