// What entering paper cards and correcting them have in common.
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Kind } from "rollbook/rules";
import type { Player } from "../api/league.ts";
import { Check, Select } from "../ui/fields.tsx";
import { FigureGrid, type GridColumn } from "../ui/figure-grid.tsx";
import type { Entries } from "../ui/form.tsx";

export const cardColumns: Record<Kind, GridColumn[]> = {
  BUNCO: [
    { name: "wins", label: "Wins", required: true },
    { name: "losses", label: "Losses" },
    { name: "buncos", label: "Buncos" },
  ],
  FARKLE: [{ name: "total", label: "Total", required: true, mayBeNegative: true }],
};

/** Most Bunco cards do not have these. */
const EXTRA_COLUMNS: GridColumn[] = [
  { name: "minis", label: "Minis" },
  { name: "points", label: "Points" },
];
const WIPE_OUTS: GridColumn = { name: "wipeOuts", label: "Wipe-outs" };

interface CardFieldsProps {
  kind: Kind;
  players: readonly Player[];
  columns: readonly GridColumn[];
  /** Whether the rules count wipe-outs. */
  hasWipeOuts?: boolean;
  valueAt(playerId: string | number, column: string): number | undefined;
  holderId: string | undefined;
  /** Once the cards are found not to add up, they can be accepted as they are. */
  hasDiscrepancy: boolean;
}

export function CardFields({
  kind,
  players,
  columns,
  hasWipeOuts,
  valueAt,
  holderId,
  hasDiscrepancy,
}: CardFieldsProps): VNode {
  const extras = kind === "BUNCO" ? [...EXTRA_COLUMNS, ...(hasWipeOuts ? [WIPE_OUTS] : [])] : [];
  const [added, setAdded] = useState<GridColumn[]>([]);
  // Another device may fill a column meanwhile, and saving the cards without it would empty it.
  const filled = useRef(new Set<GridColumn>()).current;
  for (const column of extras) {
    if (players.some(({ id }) => valueAt(id, column.name) !== undefined)) filled.add(column);
  }
  const shown = extras.filter((column) => added.includes(column) || filled.has(column));
  const missing = extras.filter((column) => !shown.includes(column));
  return (
    <>
      {missing.length > 0 && (
        <div class="buttons">
          {missing.map((column) => (
            <button
              key={column.name}
              type="button"
              class="button plain"
              onClick={() => setAdded([...added, column])}
            >
              Add {column.label.toLowerCase()}
            </button>
          ))}
        </div>
      )}
      <FigureGrid rows={players} columns={[...columns, ...shown]} valueAt={valueAt} />
      {kind === "BUNCO" && (
        <Select
          label="Who ended with the fuzzy die"
          name="holder"
          value={holderId}
          options={[
            ["", "Nobody, or not sure"],
            ...players.map(({ id, name }) => [id, name] as const),
          ]}
        />
      )}
      {hasDiscrepancy && (
        <Check name="accept" label="Record the cards as they are, though they don't add up" />
      )}
    </>
  );
}

/** Reads one player's card from `CardFields`. An empty field stays unknown. */
export function cardIn(entries: Entries, columns: readonly GridColumn[], playerId: string): object {
  const figures = [...columns, ...EXTRA_COLUMNS, WIPE_OUTS]
    .map(({ name }) => [name, entries.number(`${name}:${playerId}`)])
    .filter(([, figure]) => figure !== undefined);
  return {
    ...Object.fromEntries(figures),
    ...(entries.text("holder") === playerId && { holdsFuzzyDie: true }),
  };
}
