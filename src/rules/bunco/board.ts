import { fuzzyDieHolder } from "./order.ts";
import { scorecards } from "./scorecards.ts";
import { roundsInGame, targetOf } from "./settings.ts";
import type { BuncoState, Table } from "./state.ts";
import { opposite, rollingSeat, sideOf } from "./table.ts";
import type { BuncoBoard, BuncoRules, BuncoSeat, BuncoSetup } from "./types.ts";

export function buncoBoard(state: BuncoState, { rules }: BuncoSetup): BuncoBoard {
  const round = state.roundsPlayed + 1;
  const tables = (state.over ? [] : state.tables).map((table, index) => ({
    number: index + 1,
    round,
    target: targetOf(round, rules),
    status: table.status,
    roller: table.outcome ? null : (table.seats[rollingSeat(table)] ?? null),
    canClose: index > 0 && table.status === "PLAYING",
    seats: seatsAt(table, rules),
  }));
  return {
    roundsPlayed: state.roundsPlayed,
    roundsInGame: roundsInGame(rules),
    bellHasRung: tables[0]?.status === "CLOSED",
    tables,
    fuzzyDieHolder: fuzzyDieHolder(state),
    scorecards: scorecards(state, rules),
  };
}

function seatsAt({ seats, points, buncos, outcome }: Table, rules: BuncoRules): BuncoSeat[] {
  return seats.map((player, seat) => {
    const side = sideOf(seat, rules);
    const cameAfterClosing = outcome !== null && outcome.seats[seat] !== player;
    const result = side === outcome?.winner ? "W" : "L";
    return {
      number: seat + 1,
      player,
      partner: rules.partners ? (seats[opposite(seat)] ?? null) : null,
      points: points[side] ?? 0,
      buncos: cameAfterClosing ? 0 : (buncos[seat] ?? 0),
      result: outcome && !cameAfterClosing ? result : null,
    };
  });
}
