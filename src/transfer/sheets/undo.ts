import { refuseUnknown } from "../../core/access.ts";
import { inParts } from "../../core/plain.ts";
import { NOW, sqlIn, type Transaction } from "../../database/database.ts";
import { column, statement } from "../../database/statement.ts";
import type { StoredGame } from "../../kinds/common/stored-game.ts";
import { kinds } from "../../kinds/index.ts";
import { reviseLeague } from "../../leagues/revision.ts";
import type { Move } from "../../rules/moves.ts";
import { refuse } from "../../rules/refusal.ts";
import { Scorebook } from "../../rules/scorebook.ts";
import type { GameRecord } from "../replay.ts";
import { addMoves, recount, watchedAmong } from "./change-games.ts";
import { IMPORTS_MOVES, importOf, moveKey } from "./marks.ts";

const ROWS_AT_A_TIME = 500;

type Log = GameRecord["log"];

const selectMoves = statement(
  `SELECT "gameId", kind, "importId" FROM (${IMPORTS_MOVES}) m
   WHERE kind <> 'UNDO' AND NOT EXISTS (SELECT FROM "Move" WHERE "gameId" = m."gameId" AND undid = m.number)`,
  { gameId: column.text, kind: column.text, importId: column.text },
);

const selectGames = statement(`SELECT id FROM "Game" WHERE "importId" = $1::uuid`, {
  id: column.text,
});

const selectPlayers = statement(
  `SELECT id FROM "Player" WHERE "importId" = $1::uuid AND NOT "wasRenamed"`,
  { id: column.text },
);

const deleteGames = statement(
  `WITH gone AS (DELETE FROM "Game" WHERE id = ANY($1::uuid[]))
   SELECT DISTINCT "playerId" FROM "Participant" WHERE "gameId" = ANY($1::uuid[])`,
  { playerId: column.text },
);

const deleteUnused = statement(
  `DELETE FROM "Player" p WHERE id = ANY($1::uuid[])
     AND NOT EXISTS (SELECT FROM "Participant" WHERE "playerId" = p.id)
     AND NOT EXISTS (SELECT FROM "Event" WHERE "hostId" = p.id)
     AND NOT EXISTS (SELECT FROM "AccessKey" WHERE "playerId" = p.id)
     AND NOT EXISTS (
       SELECT FROM "Invitation" WHERE "playerId" = p.id AND "usesLeft" > 0 AND "expiresAt" > ${NOW})
   RETURNING id`,
  { id: column.text },
);

interface Undone {
  removedNights: number;
  restoredNights: number;
  removedPlayers: number;
  watchedIds: string[];
}

/** The caller holds the league's lock. */
export async function undoImport(
  transaction: Transaction,
  leagueId: string,
  id: string,
): Promise<Undone> {
  const sql = sqlIn(transaction);
  const imports = await transaction.sheetImport.findMany({
    where: { leagueId },
    select: { id: true },
  });
  const remaining = new Set(imports.map(({ id }) => id));
  if (!remaining.delete(id)) refuseUnknown(["import", id]);

  const added = (await selectGames(sql, id)).map(({ id }) => id);
  const moves = await selectMoves(sql, leagueId);
  const own = moves.filter(({ importId }) => importId === id);
  const abandoned = new Set(moves.filter(isAbandon).map(({ gameId }) => gameId));
  // Bringing back a night that this import replaced would count it beside its next replacement.
  if (own.some(isAbandon) && added.some((gameId) => abandoned.has(gameId))) {
    refuse(
      "CONFLICT",
      "A later import has changed who played in these nights again. Undo that one first.",
    );
  }

  const changed = [...new Set(own.map(({ gameId }) => gameId))];
  const watchedIds = await watchedAmong(transaction, [...added, ...changed]);
  // An abandonment that is entered again is no import's, so no later undo takes it back.
  const keyOf = (number: number, move: Move): string | null =>
    isAbandon(move) ? null : moveKey(id, number);
  const playerIds = await addMoves(transaction, keyOf, changed, (game, log) =>
    takeBack(game, log, remaining),
  );
  for await (const part of inParts(added, ROWS_AT_A_TIME)) {
    playerIds.push(...(await deleteGames(sql, part)).map(({ playerId }) => playerId));
  }
  await recount(transaction, leagueId, playerIds);

  let removedPlayers = 0;
  for await (const part of inParts(await selectPlayers(sql, id), ROWS_AT_A_TIME)) {
    removedPlayers += (
      await deleteUnused(
        sql,
        part.map(({ id }) => id),
      )
    ).length;
  }
  await transaction.sheetImport.delete({ where: { id } });
  await reviseLeague(transaction, leagueId);
  return {
    removedNights: added.length,
    restoredNights: changed.length,
    removedPlayers,
    watchedIds,
  };
}

function isAbandon({ kind }: { kind: string }): boolean {
  return kind === "ABANDON";
}

/** The moves that leave a game as if only the `remaining` imports had been made. Later corrections stay. */
function takeBack({ setup }: StoredGame, log: Log, remaining: ReadonlySet<string>): Move[] {
  const isUnwanted = (entry: Log[number] | undefined): boolean => {
    const importId = entry && importOf(entry);
    return importId !== undefined && !remaining.has(importId);
  };
  const book = Scorebook.start(setup);
  const undone = new Set(log.map(({ move, madeAt }) => book.play(move, { madeAt }).verdict.undid));
  const standing = log.filter(({ number, move }) => move.kind !== "UNDO" && !undone.has(number));

  const moves: Move[] = [];
  const abandonments: Move[] = [];
  for (let last = standing.at(-1); last; last = standing.at(-1)) {
    if (!isUnwanted(last)) {
      if (!isAbandon(last.move)) break;
      // Another import replaced the game. Undoing that one takes these moves back too.
      if (importOf(last)) return moves;
      abandonments.push(last.move);
    }
    moves.push({ kind: "UNDO", moveNumber: standing.pop()?.number });
  }

  // An undo cannot reach behind a later move, so there the earlier cards or date are entered again.
  const wanted = standing.filter((entry) => !isUnwanted(entry)).map(({ move }) => move);
  const endsUnwanted = (kind: Move["kind"]): boolean =>
    isUnwanted(standing.findLast(({ move }) => move.kind === kind));
  const cards = kinds[setup.kind].cards.move;
  if (endsUnwanted(cards)) {
    // Cards replace the whole result, so the corrections that followed them are entered again too.
    const sinceCards = wanted.slice(wanted.findLastIndex(({ kind }) => kind === cards));
    moves.push(...sinceCards.filter(({ kind }) => kind !== "CORRECT_DATE"));
  }
  if (endsUnwanted("CORRECT_DATE")) {
    const { playedAt, playedOn } = setup;
    const firstDate: Move = { kind: "CORRECT_DATE", playedAt, playedOn };
    moves.push(wanted.findLast(({ kind }) => kind === firstDate.kind) ?? firstDate);
  }
  return [...moves, ...abandonments];
}
