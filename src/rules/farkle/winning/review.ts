import { sumOf } from "../../lists.ts";
import { refuse } from "../../refusal.ts";
import { withOldValues } from "../../settings.ts";
import { MOST_REVIEWED_ROLLS, MOST_REVIEWED_TURNS } from "../limits.ts";
import { farkleSettings } from "../settings.ts";
import type { FarkleState } from "../state.ts";
import type { FarkleSetup } from "../types.ts";
import { exactness } from "./chances.ts";
import { Judge, type JudgedTurn } from "./judge.ts";
import { prepareFarkle } from "./prepare.ts";
import { type FarkleLog, type RetracedTurn, retrace } from "./retrace.ts";
import {
  estimateReasons,
  type FarkleReview,
  type FarkleReviewedPlayer,
  type FarkleReviewedTurn,
  type FarkleSolution,
  type FarkleWinChance,
} from "./types.ts";

const TURNING_POINTS = 3;
const LEAST_TURNING_POINT = 0.05;

type Cause = Exclude<keyof FarkleReviewedPlayer, "player" | "chance">;

/** Follows the chances through a game, and puts every change down to one cause. */
class Ledger {
  readonly players: FarkleReviewedPlayer[];

  constructor({ seats }: FarkleState) {
    const nothing = { start: 0, luck: 0, choices: 0, othersChoices: 0, tableChanges: 0, chance: 0 };
    this.players = seats.map(({ player }) => ({ player, ...nothing }));
  }

  moveTo(chances: FarkleWinChance[], causeFor: (player: number) => Cause): void {
    for (const account of this.players) {
      const chance = chanceOf(account.player, chances);
      account[causeFor(account.player)] += chance - account.chance;
      account.chance = chance;
    }
  }
}

/** Spares a review the turns that an earlier one judged, under the same rules and solution. A `Map` will do. */
export interface FarkleReviewMemory {
  get(key: string): JudgedTurn | undefined;
  set(key: string, turn: JudgedTurn): unknown;
}

/** Reviews the completed turns of a log, and yields after each. Paper cards have no review. */
export function* reviewFarkle(
  stored: FarkleSetup,
  log: FarkleLog,
  solution?: FarkleSolution | null,
  memory?: FarkleReviewMemory,
): Generator<void, FarkleReview | null> {
  const rules = withOldValues(farkleSettings, stored.rules);
  const setup = { ...stored, rules };
  const { turns: retraced, last, tableChanges } = retrace(setup, log);
  if (last.fromCards) return null;
  requireReviewable(retraced);
  yield* prepareFarkle(rules);

  const judge = new Judge(setup, solution);
  const ledger = new Ledger(last);
  const [start, end] = [judge.chancesAt(retraced[0]?.before ?? last), judge.chancesAt(last)];
  const reasons = new Set([...start.whyEstimated, ...end.whyEstimated]);
  ledger.moveTo(start.chances, () => "start");
  const turns: FarkleReviewedTurn[] = [];
  // A correction can also move the chances between two turns, and it counts as luck.
  const betweenTurns = (): Cause => (tableChanges.has(turns.length) ? "tableChanges" : "luck");
  for (const turn of retraced) {
    const key = JSON.stringify(turn);
    const remembered = memory?.get(key);
    const judged = remembered ?? judge.judge(turn);
    if (!remembered) memory?.set(key, judged);

    const { number, player, outcome, points } = turn.line;
    const { before, choices, mistakes, after: chances } = judged;
    ledger.moveTo(before, betweenTurns);
    for (const { best, chosen } of mistakes) {
      ledger.moveTo(best, () => "luck");
      ledger.moveTo(chosen, (someone) => (someone === player ? "choices" : "othersChoices"));
    }
    ledger.moveTo(chances, () => "luck");
    for (const reason of judged.whyEstimated) reasons.add(reason);
    const [chanceBefore, chanceAfter] = [chanceOf(player, before), chanceOf(player, chances)];
    turns.push({ number, player, outcome, points, chanceBefore, chanceAfter, chances, choices });
    yield;
  }
  ledger.moveTo(end.chances, betweenTurns);

  return {
    turns,
    turningPoints: turningPointsOf(turns),
    players: ledger.players,
    ...exactness(estimateReasons.filter((reason) => reasons.has(reason))),
  };
}

function requireReviewable(turns: RetracedTurn[]): void {
  const rolls = sumOf(turns.map(({ line }) => line.rolls.length));
  if (turns.length <= MOST_REVIEWED_TURNS && rolls <= MOST_REVIEWED_ROLLS) return;
  refuse(
    "LIMIT_EXCEEDED",
    `A review covers ${MOST_REVIEWED_TURNS} turns and ${MOST_REVIEWED_ROLLS} rolls, and this game has ${turns.length} and ${rolls}. Read its sheet instead.`,
    { limit: turns.length > MOST_REVIEWED_TURNS ? MOST_REVIEWED_TURNS : MOST_REVIEWED_ROLLS },
  );
}

function chanceOf(someone: number, chances: FarkleWinChance[]): number {
  return chances.find(({ player }) => player === someone)?.chance ?? 0;
}

function turningPointsOf(turns: FarkleReviewedTurn[]): number[] {
  const swingOf = (turn: FarkleReviewedTurn): number =>
    Math.abs(turn.chanceAfter - turn.chanceBefore);
  return turns
    .filter((turn) => swingOf(turn) >= LEAST_TURNING_POINT)
    .sort((a, b) => swingOf(b) - swingOf(a))
    .slice(0, TURNING_POINTS)
    .map(({ number }) => number)
    .sort((a, b) => a - b);
}
