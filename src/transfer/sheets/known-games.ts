import { isId } from "../../core/context.ts";
import { inParts } from "../../core/plain.ts";
import { isoText, sqlIn, type Transaction } from "../../database/database.ts";
import type { League, Result } from "../../database/generated/client.ts";
import { type Column, column, type RowOf, statement } from "../../database/statement.ts";
import type { CardFigures } from "../../kinds/common/columns.ts";
import { figureIn } from "../../kinds/common/figures.ts";
import { kinds } from "../../kinds/index.ts";
import { dayOf } from "../../leagues/calendar.ts";
import type { Kind } from "../../rules/kinds.ts";
import { DAY_IN_KEY, FROM_SHEET, IMPORT_OF_MOVE, SOURCE_ID } from "./marks.ts";
import type { Night } from "./nights.ts";

export interface Seat {
  playerId: string;
  figures: CardFigures;
}

/** One of the league's games, as it is now and as sheets have had it. */
export interface KnownGame {
  id: string;
  /** Its id in the league from whose results file it was imported. */
  sourceId: string | null;
  isFromSheet: boolean;
  isFinished: boolean;
  day: string;
  /** The day that it first had, and those that sheets gave it, where those differ. */
  formerDays: string[];
  /** Its results. Empty unless it is finished. */
  seats: Seat[];
  /** The cards that sheets gave it, and then its results. */
  versions: Seat[][];
}

const GAMES_AT_A_TIME = 500;

const LEAGUES_GAMES = `status <> 'FINISHED' AS "isOpen", "playedAt", id FROM "Game" g
  WHERE "leagueId" = $1::uuid AND kind = $2::"GameKind"`;

// A mended date can be any other, so every game from a sheet is read. Of the rest, those are read
// that may lie on or beside one of the file's days, or first lay on one: a day in the league's zone
// is within a day of UTC's. Each branch has an index, and the inner ORDER BY makes PostgreSQL use it
// once for each day.
const selectIds = statement(
  `SELECT id FROM (
     SELECT ${LEAGUES_GAMES} AND ${FROM_SHEET}
     UNION SELECT ${LEAGUES_GAMES} AND id = ANY($3::uuid[])
     UNION SELECT "isOpen", "playedAt", id FROM unnest($4::date[]) AS day, LATERAL (
       SELECT ${LEAGUES_GAMES} AND status = 'FINISHED' AND "playedAt" >= day - 2 AND "playedAt" < day + 3
       ORDER BY "playedAt"
     ) near
     UNION SELECT "isOpen", "playedAt", id FROM unnest($4::date[]) AS day, LATERAL (
       SELECT ${LEAGUES_GAMES} AND left(setup->>'playedAt', 10)
         BETWEEN to_char(day - 1, 'YYYY-MM-DD') AND to_char(day + 1, 'YYYY-MM-DD')
       ORDER BY left(setup->>'playedAt', 10)
     ) moved WHERE NOT "isOpen"
   ) found ORDER BY "isOpen", "playedAt", id`,
  { id: column.text },
);

interface SheetMove {
  cards?: (CardFigures & { player: number })[];
  playedOn?: string;
}

const gameColumns = {
  id: column.text,
  sourceId: column.text as Column<string | null>,
  isFromSheet: column.boolean,
  isFinished: column.boolean,
  playedAt: column.text,
  playedOn: column.text as Column<string | null>,
  firstPlayedAt: column.text,
  firstDay: column.text as Column<string | null>,
  playerIds: column.json<string[]>(),
  results: column.json<Result[]>(),
  moves: column.json<SheetMove[]>(),
};

const selectGames = statement(
  `SELECT g.id, ${SOURCE_ID} AS "sourceId",
     ${FROM_SHEET} AS "isFromSheet", status = 'FINISHED' AS "isFinished",
     ${isoText(`"playedAt"`)} AS "playedAt", to_char("playedOn", 'YYYY-MM-DD') AS "playedOn",
     setup->>'playedAt' AS "firstPlayedAt", coalesce(${DAY_IN_KEY}, setup->>'playedOn') AS "firstDay",
     to_json(ARRAY(SELECT "playerId" FROM "Participant" WHERE "gameId" = g.id ORDER BY number)) AS "playerIds",
     json_strip_nulls(to_json(ARRAY(SELECT r FROM "Result" r WHERE "gameId" = g.id))) AS results,
     to_json(ARRAY(
       SELECT move FROM "Move" m WHERE "gameId" = g.id AND ${FROM_SHEET} AND (number = 1
         OR ${IMPORT_OF_MOVE} IN (SELECT id::text FROM "SheetImport" WHERE "leagueId" = $1::uuid))
       ORDER BY number
     )) AS moves
   FROM unnest($2::uuid[]) WITH ORDINALITY AS wanted(id, place) JOIN "Game" g ON g.id = wanted.id
   ORDER BY place`,
  gameColumns,
);

/** The games that a file's nights could be: the finished ones first, and then by date. */
export async function readKnownGames(
  transaction: Transaction,
  league: League,
  kind: Kind,
  nights: readonly Night[],
): Promise<KnownGame[]> {
  const sql = sqlIn(transaction);
  const named = nights.map(({ label }) => label).filter(isId);
  const found = await selectIds(sql, league.id, kind, named, [
    ...new Set(nights.map(({ day }) => day)),
  ]);
  const games: KnownGame[] = [];
  for await (const part of inParts(found, GAMES_AT_A_TIME)) {
    const rows = await selectGames(
      sql,
      league.id,
      part.map(({ id }) => id),
    );
    games.push(...rows.map((row) => knownGame(row, kind, league)));
  }
  return games;
}

function knownGame(row: RowOf<typeof gameColumns>, kind: Kind, { timeZone }: League): KnownGame {
  const { id, sourceId, isFromSheet, isFinished, playerIds, results, moves } = row;
  const day = row.playedOn ?? dayOf(new Date(row.playedAt), timeZone);
  const firstDay = row.firstDay ?? dayOf(new Date(row.firstPlayedAt), timeZone);
  const days = new Set([firstDay, ...moves.map(({ playedOn }) => playedOn)]);
  const seats = playerIds.flatMap((playerId) => {
    const result = results.find((result) => result.playerId === playerId);
    return result ? { playerId, figures: figuresIn(result, kind) } : [];
  });
  const cards = moves.flatMap(({ cards }) =>
    cards
      ? [cards.map((card) => ({ playerId: playerIds[card.player] as string, figures: card }))]
      : [],
  );
  return {
    id,
    sourceId,
    isFromSheet,
    isFinished,
    day,
    formerDays: [...days].flatMap((former) => (former && former !== day ? former : [])),
    seats,
    versions: [...cards, seats],
  };
}

function figuresIn(result: Result, kind: Kind): CardFigures {
  return Object.fromEntries(
    kinds[kind].spreadsheet.figures.map(({ field, inResult }) => [
      field,
      figureIn(result, inResult) ?? undefined,
    ]),
  );
}
