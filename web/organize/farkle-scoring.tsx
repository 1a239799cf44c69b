import type { VNode } from "preact";
import type { FarkleRules, FarkleScoring } from "rollbook/rules";
import { NumberInput } from "../ui/fields.tsx";
import { FigureGrid } from "../ui/figure-grid.tsx";
import type { Entries } from "../ui/form.tsx";
import { oneTo } from "../ui/format.ts";
import { Scroller } from "../ui/layout.tsx";

const FACES = oneTo(6);

const SHAPES = [
  { name: "fullHouse", label: "Three and a pair", dice: 5 },
  { name: "threePairs", label: "Three pairs", dice: 6 },
  { name: "fourAndPair", label: "Four and a pair", dice: 6 },
  { name: "twoTriplets", label: "Two triplets", dice: 6 },
  { name: "nothing", label: "Nothing, with all the dice", dice: 5 },
] as const;

const USUAL_RUNS = [
  { from: 1, to: 5, points: 0 },
  { from: 2, to: 6, points: 0 },
  { from: 1, to: 6, points: 0 },
];

/** The combinations that this many dice can make. */
function combinations({ dice, scoring }: FarkleRules): {
  counts: number[];
  runs: FarkleScoring["runs"];
  shapes: (typeof SHAPES)[number][];
} {
  const runs = new Map(
    [...USUAL_RUNS, ...scoring.runs].map((run) => [`${run.from}-${run.to}`, run]),
  );
  return {
    counts: FACES.filter((count) => count <= dice),
    runs: [...runs.values()].filter(({ from, to }) => to - from < dice),
    shapes: SHAPES.filter((shape) => shape.dice <= dice),
  };
}

export function ScoringFields({ rules }: { rules: FarkleRules }): VNode {
  const { scoring } = rules;
  const { counts, runs, shapes } = combinations(rules);
  return (
    <>
      <h2>What the dice score</h2>
      <Scroller title="Points for dice of one face">
        <FigureGrid
          rows={FACES.map((face) => ({ id: face, name: `${face}s` }))}
          columns={counts.map((count) => ({ name: `${count}`, label: `× ${count}` }))}
          valueAt={(face, count) =>
            scoring.ofAKind.find((entry) => entry.face === face && `${entry.count}` === count)
              ?.points || undefined
          }
        />
      </Scroller>
      <div class="settings">
        {runs.map(({ from, to, points }) => (
          <NumberInput
            key={`${from}-${to}`}
            label={`The run ${from} to ${to}`}
            name={`${from}-${to}`}
            defaultValue={points || undefined}
          />
        ))}
        {shapes.map(({ name, label }) => (
          <NumberInput
            key={name}
            label={label}
            name={name}
            defaultValue={scoring[name] || undefined}
          />
        ))}
      </div>
    </>
  );
}

/** Reads `ScoringFields` back. An empty field scores nothing. */
export function scoringIn(entries: Entries, rules: FarkleRules): Partial<FarkleScoring> {
  const { counts, runs, shapes } = combinations(rules);
  const pointsIn = (field: string): number => entries.number(field) ?? 0;
  return {
    ofAKind: FACES.flatMap((face) =>
      counts.map((count) => ({ face, count, points: pointsIn(`${count}:${face}`) })),
    ),
    runs: runs.map(({ from, to }) => ({ from, to, points: pointsIn(`${from}-${to}`) })),
    ...Object.fromEntries(shapes.map(({ name }) => [name, pointsIn(name)])),
  };
}
