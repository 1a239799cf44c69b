// Games that stand just where some move can be made.
import type { Kind, Move } from "../../src/rules/index.ts";
import { times } from "../harness/measure.ts";
import { startGame } from "../league/api.ts";
import type { Site } from "../league/site.ts";

/** Starts the game, and gives its id. */
export type Scene = (site: Site) => Promise<string>;

/** Scores nothing in the first round. */
export const MISS = [2, 3, 4];

export function misses(count: number): Move[] {
  return times(count, () => ({ kind: "ROLL", dice: MISS }));
}

/** A Bunco wins each of the first rounds. */
function roundsWon(count: number): Move[] {
  return times(count, (index) => ({ kind: "ROLL", dice: times(3, () => index + 1) }));
}

function scene(kind: Kind, moves: Move[], rules?: object): Scene {
  return ({ send, league }) => {
    const noRollOff = kind === "FARKLE" ? { firstPlayerId: league.playerIds[0] } : {};
    return startGame(send, league, kind, { moves, rules, ...noRollOff });
  };
}

const scoringRoll: Move = { kind: "ROLL", dice: [1, 1, 1, 2, 3] };
const bank: Move = { kind: "BANK" };
const turn: Move = { kind: "TURN_TOTAL", points: 500 };

export const scenes = {
  newBunco: scene("BUNCO", []),
  bunco: scene("BUNCO", [...misses(100), ...roundsWon(1)]),
  lastRound: scene("BUNCO", roundsWon(5)),
  finished: scene("BUNCO", roundsWon(6)),
  undone: scene("BUNCO", [...misses(1), { kind: "UNDO" }]),
  club: scene("BUNCO", [], { preset: "CLUB" }),
  bellRung: scene("BUNCO", [{ kind: "ROLL", dice: [1, 1, 1], table: 1 }], { preset: "CLUB" }),
  newFarkle: scene("FARKLE", []),
  farkle: scene("FARKLE", [turn, scoringRoll]),
  piggyback: scene("FARKLE", [turn, turn, turn, turn, scoringRoll, bank], { piggyback: true }),
} satisfies Record<string, Scene>;
