import type { LogEntry } from "../../moves.ts";
import { Sheet } from "../../sheet.ts";
import { farkle } from "../engine.ts";
import { followTotals } from "../final-round.ts";
import { emptySeat, type Seat } from "../seats.ts";
import { writeTurn } from "../sheet.ts";
import { type FarkleState, freshTurn, type Turn } from "../state.ts";
import type { FarkleMove, FarkleRules, FarkleSetup, FarkleTurn } from "../types.ts";

export type FarkleLog = Iterable<Pick<LogEntry, "move">>;

/** A completed turn, with the game on either side of it. */
export interface RetracedTurn {
  line: FarkleTurn;
  /** As the turn began. Whoever joined or left during it has already done so. */
  before: FarkleState;
  after: FarkleState;
  piggybacked: boolean;
  /** Its points are no longer those of its dice. */
  isCorrected: boolean;
}

const TABLE_CHANGES: readonly FarkleMove["kind"][] = ["JOIN", "LEAVE", "END_EARLY"];

/**
 * The game's turns as the sheet now has them, and where the game stands at the start of the next.
 * `tableChanges` has how many turns had been played at each join, leave or early end.
 */
export function retrace(
  setup: FarkleSetup,
  log: FarkleLog,
): { turns: RetracedTurn[]; last: FarkleState; tableChanges: Set<number> } {
  const { rules } = setup;
  const sheet = new Sheet<FarkleTurn>();
  const played: Omit<RetracedTurn, "isCorrected">[] = [];
  const tableChanges = new Set<number>();
  let state = farkle.start(setup);
  let offer: Turn["offer"] = null;
  let piggybacked = false;
  const atTurnStart = (): FarkleState => ({ ...state, turn: freshTurn(rules, offer) });

  for (const move of standingMoves(log)) {
    const step = farkle.play(state, move, { setup, madeAt: 0, sheet: () => sheet });
    sheet.write(step.lines, 0);
    const [line] = step.lines;
    if (line && move.kind !== "CORRECT_TURN") {
      const before = { ...atTurnStart(), roller: line.player, rollOff: null };
      played.push({ line, before, after: step.state, piggybacked });
    }
    if (TABLE_CHANGES.includes(move.kind)) tableChanges.add(played.length);
    state = step.state;
    piggybacked ||= move.kind === "PIGGYBACK";
    const { points, rolled } = state.turn;
    if (points === 0 && !rolled) {
      offer = state.turn.offer;
      piggybacked = false;
    }
  }

  const columns = new Map<number, Seat>();
  const turns = played.map((turn) => {
    const line = sheet.line(turn.line.number) as FarkleTurn;
    const before = asPlayedOn(turn.before, withColumns(turn.before, columns, rules));
    const seat = { ...(columns.get(line.player) ?? emptySeat(line.player)) };
    writeTurn(seat, line, rules);
    columns.set(line.player, seat);
    const corrected = withColumns(turn.after, columns, rules);
    const after = turn === played.at(-1) ? corrected : asPlayedOn(turn.after, corrected);
    return { ...turn, line, before, after, isCorrected: line.points !== turn.line.points };
  });
  return { turns, last: atTurnStart(), tableChanges };
}

/** Farkle has one table, so an undo takes back the latest move that stands. */
function standingMoves(log: FarkleLog): FarkleMove[] {
  const moves: LogEntry["move"][] = [];
  for (const { move } of log) {
    if (move.kind === "UNDO") moves.pop();
    else moves.push(move);
  }
  return moves.filter((move): move is FarkleMove => move.kind in farkle.moves);
}

/** The state with the totals of the corrected sheet. */
function withColumns(
  state: FarkleState,
  columns: ReadonlyMap<number, Seat>,
  rules: FarkleRules,
): FarkleState {
  const seats = state.seats.map((seat) => ({
    ...(columns.get(seat.player) ?? seat),
    hasLeft: seat.hasLeft,
  }));
  return followTotals({ ...state, seats }, rules);
}

/** Later turns stand. So where the right totals would have passed the dice or ended the game, the wrong ones stay. */
function asPlayedOn(seen: FarkleState, corrected: FarkleState): FarkleState {
  return corrected.roller === seen.roller ? corrected : seen;
}
