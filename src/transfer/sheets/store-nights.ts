import { randomUUID } from "node:crypto";
import { isId } from "../../core/context.ts";
import { groupBy } from "../../core/plain.ts";
import type { Transaction } from "../../database/database.ts";
import type { League } from "../../database/generated/client.ts";
import { kinds } from "../../kinds/index.ts";
import { noonOf } from "../../leagues/calendar.ts";
import type { Kind } from "../../rules/kinds.ts";
import { refuseInput } from "../../rules/refusal.ts";
import { type GameRows, replayGame, storeGames } from "../replay.ts";
import { addMoves, recount, watchedAmong } from "./change-games.ts";
import { eachRow } from "./each-row.ts";
import { copyKey, moveKey } from "./marks.ts";
import { nightAsGame, placingsOf } from "./night-game.ts";
import type { Card, Night } from "./nights.ts";
import { planNights, questionAbout, type Update } from "./plan-nights.ts";
import { SheetNames } from "./sheet-names.ts";
import {
  addNewcomers,
  beginImport,
  type NewPlayersReport,
  playersByNameKey,
} from "./store-players.ts";
import type { FormerName, ImportedNight, NightOptions } from "./types.ts";
import { handedOnBy, movesFor, moveToDay } from "./update-games.ts";

interface Options extends NightOptions {
  kind: Kind;
  dryRun: boolean;
}

interface Report extends NewPlayersReport {
  nights: ImportedNight[];
  formerNames: FormerName[];
}

/** Adds the nights that the league lacks, and updates those that it is told to. The caller holds the league's lock. */
export async function storeNights(
  transaction: Transaction,
  league: League,
  nights: readonly Night[],
  options: Options,
): Promise<Report & { watchedIds: string[] }> {
  const { kind, dryRun } = options;
  const { id: leagueId, timeZone } = league;
  const players = await playersByNameKey(transaction, leagueId);
  const names = new SheetNames(players, nights);
  const plans = await planNights(transaction, league, nights, names, options);
  const updated = new Map(
    [...plans.values()].flatMap(({ game, update }) => (update ? [[game.id, update]] : [])),
  );
  const needsGame = (night: Night): boolean =>
    !plans.has(night) || plans.get(night)?.update?.changes === "PLAYERS";

  const isChange = updated.size > 0 || plans.size < nights.length;
  const importId = isChange ? await beginImport(transaction, leagueId, kind) : undefined;
  const newcomers = newcomersIn(nights.filter(needsGame), names);
  const added = await addNewcomers(transaction, leagueId, newcomers, players, importId);
  const replaced = [...updated].flatMap(([id, { changes }]) => (changes === "PLAYERS" ? id : []));
  const handed = await handedOnBy(transaction, replaced);

  const now = Date.now();
  const games: GameRows[] = [];
  const gamesOnDay = new Map<string, number>();
  /** A millisecond apart, a day's games keep the sheet's order. */
  function nextInstantOn(day: string): Date {
    const earlier = gamesOnDay.get(day) ?? 0;
    gamesOnDay.set(day, earlier + 1);
    return new Date(noonOf(day, timeZone).getTime() + earlier);
  }

  let number = 0;
  const reports = await eachRow(nights, (night): ImportedNight => {
    const plan = plans.get(night);
    const about = {
      number: ++number,
      row: night.number,
      date: night.day,
      players: night.cards.length,
      knownDate: plan?.game.day ?? null,
      canUpdate: plan?.canUpdate ?? false,
    };
    if (plan && !needsGame(night)) {
      const { game, outcome, update } = plan;
      const question = outcome === "UNDECIDED" ? questionAbout(night, number, game) : undefined;
      if (question && !dryRun) refuseInput(question, { field: "sameNights" });
      // New figures are checked as those of a new night are.
      const { placings, discrepancy } =
        update?.changes === "FIGURES"
          ? nightAsGame(night, kind, new Date(night.day), league)
          : { placings: placingsOf(night, kind, league), discrepancy: undefined };
      const message = question ?? discrepancy ?? plan.message;
      return { ...about, ...placings, outcome, gameId: game.id, message };
    }

    const game = nightAsGame(night, kind, nextInstantOn(night.day), league);
    // A corrected date is entered again, so that the new game too is known by the sheet's.
    const day = plan?.update?.day ?? night.day;
    const moves = day === night.day ? [game.move] : [game.move, moveToDay(day, nextInstantOn)];
    const id = randomUUID();
    const seated = names.playersIn(night);
    games.push(
      replayGame({
        id,
        leagueId,
        timeZone,
        importId,
        idempotencyKey: isId(night.label) ? copyKey(id, night.label) : undefined,
        prizePlan: kinds[kind].prizePlan?.of(league),
        ...(plan && handed.get(plan.game.id)?.(seated)),
        setup: game.setup,
        players: seated,
        log: moves.map((move, index) => ({
          number: index + 1,
          move,
          madeAt: now,
          idempotencyKey: null,
        })),
        endedAt: now,
      }),
    );
    return {
      ...about,
      ...game.placings,
      outcome: plan?.outcome ?? (game.discrepancy ? "UNBALANCED" : "IMPORTED"),
      gameId: dryRun ? null : id,
      message: game.discrepancy ?? null,
    };
  });

  const changedGameIds = [...updated.keys()];
  await storeGames(transaction, leagueId, games);
  if (importId) {
    const keyOf = (number: number): string => moveKey(importId, number);
    const playerIds = await addMoves(transaction, keyOf, changedGameIds, (game, log) =>
      movesFor(updated.get(game.id) as Update, game, log, names, nextInstantOn),
    );
    await recount(transaction, leagueId, playerIds);
  }
  return {
    ...added,
    importId: (!dryRun && importId) || null,
    nights: reports,
    formerNames: names.formerNames,
    watchedIds: dryRun ? [] : await watchedAmong(transaction, changedGameIds),
  };
}

function newcomersIn(nights: readonly Night[], names: SheetNames): Card[] {
  const unknown = nights.flatMap(({ cards }) => cards.filter((card) => !names.playerOf(card)));
  const byName = groupBy(
    unknown.sort((a, b) => a.number - b.number),
    ({ nameKey }) => nameKey,
  );
  // A sub who has since played as a member is a member.
  return [...byName.values()].map((own) => ({
    ...own[0],
    isGuest: own.every(({ isGuest }) => isGuest),
  }));
}
