import type { VNode } from "preact";
import type { BuncoTable, TableTotals } from "rollbook/rules";
import { MoveDialog } from "../game/move-dialog.tsx";
import { Segments, Select } from "../ui/fields.tsx";
import { FigureGrid } from "../ui/figure-grid.tsx";
import type { Entries } from "../ui/form.tsx";
import { listed } from "../ui/format.ts";
import { type BuncoPlay, sidesAt } from "./rounds.ts";

interface TotalsProps {
  play: BuncoPlay;
  table: BuncoTable;
  onClose(): void;
}

export function TotalsDialog({ play, table, onClose }: TotalsProps): VNode {
  const { rules } = play.book.setup;
  const sides = sidesAt(table, rules.partners).map((seats) =>
    seats.flatMap(({ player }) =>
      player === null ? [] : [{ id: player, name: play.names[player] ?? "" }],
    ),
  );
  const people = sides.flat();
  const columns = [
    { name: "points", label: "Points" },
    { name: "buncos", label: "Buncos" },
    ...(rules.miniPoints > 0 ? [{ name: "minis", label: "Minis" }] : []),
  ];

  function totalsIn(entries: Entries): TableTotals {
    const scores = sides.flatMap((side, index) =>
      side.map(({ id }) => ({
        player: id,
        won: entries.number("winner") === index || undefined,
        points: entries.number(`points:${id}`),
        buncos: entries.number(`buncos:${id}`),
        minis: entries.number(`minis:${id}`),
        holdsFuzzyDie: entries.number("holder") === id || undefined,
      })),
    );
    if (!scores.some(({ won, points }) => won || points))
      throw new Error("Tap who won, or enter the points.");
    return { kind: "TABLE_TOTALS", table: table.number, round: table.round, scores };
  }

  return (
    <MoveDialog
      play={play}
      title={`Totals for round ${table.round}`}
      submit="Finish the round"
      moveFrom={totalsIn}
      onClose={onClose}
    >
      <Segments
        label="Who won?"
        name="winner"
        options={sides.map((side, index) => [index, listed(side.map(({ name }) => name))])}
      />
      <p class="quiet">
        The rest is optional{rules.partners && ", and one partner's points count for both"}.
      </p>
      <FigureGrid rows={people} columns={columns} />
      <Select
        label="Who took the fuzzy die"
        name="holder"
        options={[
          ["", "Nobody, or not sure"],
          ...people.map(({ id, name }) => [id, name] as const),
        ]}
      />
    </MoveDialog>
  );
}
