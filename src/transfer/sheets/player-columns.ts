import { groupBy } from "../../core/plain.ts";
import { type FigureColumn, type SheetColumns, vocabulary } from "../../kinds/common/columns.ts";
import { allKinds } from "../../kinds/index.ts";
import { saysAbsent } from "./cells.ts";
import { areLikely, holdsFigures, splitHeading } from "./figure-columns.ts";
import { isGhost } from "./people.ts";
import { type Column, mostly, type Table } from "./table.ts";
import { figureCandidates, isOtherMatter, join } from "./wide-layouts.ts";
import { plain, wordsOf } from "./words.ts";

/** A column whose heading names a player and a figure, such as "Ann Wins". */
interface PlayerFigure {
  column: Column;
  subject: string;
  figure: FigureColumn;
  /** A column of numbers that is headed by her name alone. */
  own: Column | undefined;
}

/** What a club counts beside its players' scores, in any of the games. */
const COUNTS = [
  ...vocabulary("cumulative gap running streak"),
  ...allKinds.flatMap(({ spreadsheet: { names, figures } }) => [
    ...names.map((name) => `${name}s`),
    ...figures.map(({ role }) => plain(role)),
  ]),
];

/** Date, Ann, Bea; or several figures under each name. */
export function findPlayerColumns(table: Table, game: SheetColumns): boolean {
  const [deciding] = game.figures;
  const candidates = figureCandidates(table, game).filter(({ heading }) => heading);
  const parts = playerFigures(candidates, game);
  // Beside a column of scores headed "Ann", "Ann total" is her running total.
  const haveOwn = areLikely(
    parts.flatMap(({ own }) => own ?? []),
    game,
  );
  const extras = parts.filter(({ own }) => own && haveOwn);
  const splits = parts.filter((part) => !extras.includes(part));
  if (joinByPlayer(splits, deciding)) return true;

  const bare = candidates.filter((column) => !extras.some((extra) => extra.column === column));
  if (!joinBareNames(bare, game)) return false;
  for (const { column, figure, own } of extras) {
    if (own?.group && figure !== deciding) join(column, own.group, figure.role);
  }
  return true;
}

function playerFigures(candidates: Column[], game: SheetColumns): PlayerFigure[] {
  const [deciding] = game.figures;
  const scored = groupBy(candidates.filter(holdsFigures), ({ heading }) => plain(heading));
  return candidates.flatMap((column) => {
    const split = splitHeading(column, game);
    if (!split || !isPlayer(split.subject)) return [];
    const own = scored.get(plain(split.subject))?.[0];
    const standsAlone = hasInitial(column) || (column.mappedBy && column.role === deciding.role);
    return { column, ...split, own: standsAlone ? undefined : own };
  });
}

/** Ann Wins, Ann Losses, Bea Wins, Bea Losses. */
function joinByPlayer(parts: PlayerFigure[], deciding: FigureColumn): boolean {
  const bySubject = groupBy(parts, ({ subject }) => subject);
  const areSplit =
    parts.filter(({ figure }) => figure === deciding).length > 1 &&
    (parts.length > bySubject.size || !parts.some(({ column }) => hasInitial(column)));
  if (!areSplit) return false;
  for (const [player, columns] of bySubject) {
    const group = { player };
    for (const { column, figure } of columns) join(column, group, figure.role);
  }
  return true;
}

/** Ann, Bea. */
function joinBareNames(columns: Column[], game: SheetColumns): boolean {
  const named = columns.filter((column) => column.mappedBy || isPlayer(column.label));
  const numeric = named.filter((column) => column.mappedBy || !holdsText(column));
  const players = numeric.filter(({ mappedBy, label }) => mappedBy || !namesCount(label));
  // A column of names, or a figure's heading, shows a row for each player under unknown headings.
  const hasRowPerPlayer =
    numeric.length < named.length ||
    numeric.some((column) => splitHeading(column, game)?.subject === "");
  if (hasRowPerPlayer || players.filter(holdsFigures).length < 2) return false;
  for (const column of players) join(column, { player: column.heading }, game.figures[0].role);
  return true;
}

function isPlayer(name: string): boolean {
  return (
    /\p{L}/u.test(name) &&
    !/^(round|rd|r|turn|set)\W*\d/i.test(name) &&
    !isOtherMatter(name) &&
    !isGhost(name)
  );
}

/** By itself, "Ann W" is a name with an initial. */
function hasInitial({ label }: Column): boolean {
  return / \w\.?$/.test(label);
}

function holdsText(column: Column): boolean {
  return mostly(column, (cell) => !/\d/.test(cell) && !saysAbsent(cell));
}

function namesCount(heading: string): boolean {
  return wordsOf(heading).some((word) => COUNTS.includes(word));
}
