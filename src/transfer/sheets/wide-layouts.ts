import { quote } from "../../core/input.ts";
import { groupBy } from "../../core/plain.ts";
import type { SheetColumns } from "../../kinds/common/columns.ts";
import { vocabulary } from "../../kinds/common/columns.ts";
import { allKinds } from "../../kinds/index.ts";
import { saysAbsent } from "./cells.ts";
import { datesIn, isDate } from "./dates.ts";
import { areLikely, holdsFigures, splitHeading } from "./figure-columns.ts";
import { isGhost, looksLikeName, mentionsTotal } from "./people.ts";
import { freeColumns, isHeadedFor, NAME } from "./roles.ts";
import { type Column, columnFor, type Group, mostly, setFault, type Table } from "./table.ts";
import { plain, wordsOf } from "./words.ts";

// In these layouts a row holds several cards. Each function looks for one of them, and if it is
// there, sorts the columns into a group for each card.

/** A heading with one of these words is not a player's name, nor a night. */
const OTHER_MATTERS = vocabulary(`amount attendance buyin comment comments diff difference dues
  duration game games hosted hostess id location loser losing margin minutes note notes number paid
  payout played players pot prize prizes rank remarks rounds score scores season snacks spread target
  theme time turns venue where winner winners winning winnings wk %`);
/** These are surnames too, so they count only by themselves. */
const OTHER_WORDS = vocabulary("best fee food high host lead leader low month no place week year");
/** What a club counts beside its players' scores, in any of the games. */
const COUNTS = [
  ...vocabulary("cumulative gap running streak"),
  ...allKinds.flatMap(({ spreadsheet: { names, figures } }) => [
    ...names.map((name) => `${name}s`),
    ...figures.map(({ role }) => plain(role)),
  ]),
];
const SEAT =
  /^((player|name|p)(\d|[a-d])|home|away|visitor|winner|loser|opponent|runnerup|1st|2nd|3rd|4th)(player|name|place)?$/;
const MONEY = /\$|\b(paid|dues|fees?|pot|prizes?|payout|buy.?in)\b/i;
const GAME_HEADING = /^(game|g)\d+(score|total)?$/;

function isOtherMatter(heading: string): boolean {
  const words = wordsOf(heading);
  if (words.length > 0 && words.every((word) => OTHER_WORDS.includes(word))) return true;
  return mentionsTotal(heading) || words.some((word) => OTHER_MATTERS.includes(word));
}

function namesCount(heading: string): boolean {
  return wordsOf(heading).some((word) => COUNTS.includes(word));
}

/** Those without a role, and those that the caller has mapped to a figure. */
function figureCandidates({ columns }: Table, { figures }: SheetColumns): Column[] {
  return columns.filter(({ role }) => !role || figures.some((figure) => figure.role === role));
}

function join(column: Column, group: Group, role: string): void {
  column.group = group;
  column.role ??= role;
}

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

/** Date, Ann, Bea; or several figures under each name. */
export function findPlayerColumns(table: Table, game: SheetColumns): boolean {
  const [deciding] = game.figures;
  const candidates = figureCandidates(table, game).filter(({ heading }) => heading);
  const isPlayer = (name: string): boolean =>
    /\p{L}/u.test(name) &&
    !/^(round|rd|r|turn|set)\W*\d/i.test(name) &&
    !isOtherMatter(name) &&
    !isGhost(name);
  // By itself, "Ann W" is a name with an initial.
  const hasInitial = ({ label }: Column): boolean => / \w\.?$/.test(label);
  const scored = groupBy(candidates.filter(holdsFigures), ({ heading }) => plain(heading));
  const parts = candidates.flatMap((column) => {
    const split = splitHeading(column, game);
    if (!split || !isPlayer(split.subject)) return [];
    const own = scored.get(plain(split.subject))?.[0];
    const standsAlone = hasInitial(column) || (column.mappedBy && column.role === deciding.role);
    return { column, ...split, own: standsAlone ? undefined : own };
  });
  // Beside a column of scores headed "Ann", "Ann total" is her running total.
  const haveOwn = areLikely(
    parts.flatMap(({ own }) => own ?? []),
    game,
  );
  const extras = parts.filter(({ own }) => own && haveOwn);
  const splits = parts.filter((part) => !extras.includes(part));
  const bySubject = groupBy(splits, ({ subject }) => subject);
  const areSplit =
    splits.filter(({ figure }) => figure === deciding).length > 1 &&
    (splits.length > bySubject.size || !splits.some(({ column }) => hasInitial(column)));
  if (areSplit) {
    for (const [player, columns] of bySubject) {
      const group = { player };
      for (const { column, figure } of columns) join(column, group, figure.role);
    }
    return true;
  }

  const named = candidates
    .filter((column) => column.mappedBy || isPlayer(column.label))
    .filter((column) => !extras.some((extra) => extra.column === column));
  const isText = (column: Column): boolean =>
    mostly(column, (cell) => !/\d/.test(cell) && !saysAbsent(cell));
  const numeric = named.filter((column) => column.mappedBy || !isText(column));
  const players = numeric.filter(({ mappedBy, label }) => mappedBy || !namesCount(label));
  // A column of names, or a figure's heading, shows a row for each player under unknown headings.
  const hasRowPerPlayer =
    named.some((column) => !column.mappedBy && isText(column)) ||
    numeric.some((column) => splitHeading(column, game)?.subject === "");
  if (hasRowPerPlayer || players.filter(holdsFigures).length < 2) return false;
  for (const column of players) join(column, { player: column.heading }, deciding.role);
  for (const { column, figure, own } of extras) {
    if (own?.group && figure !== deciding) join(column, own.group, figure.role);
  }
  return true;
}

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
