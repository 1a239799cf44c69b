import type { VNode } from "preact";
import type { Dice } from "rollbook/rules";

/** Each face's pips, on a grid numbered like a telephone's keys, from 0. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

interface DieProps {
  /** Without a face, it is the place where a die will go. */
  face?: number;
  look?: "target" | "fuzzy";
  label?: string;
}

export function Die({ face, look, label }: DieProps): VNode {
  return (
    <svg
      class={`die ${face ? (look ?? "") : "empty"}`}
      viewBox="0 0 100 100"
      role="img"
      aria-label={label ?? String(face ?? "blank")}
    >
      <rect x="3" y="3" width="94" height="94" rx="20" />
      {PIPS[(face ?? 0) - 1]?.map((pip) => (
        <circle
          key={pip}
          cx={27 + 23 * (pip % 3)}
          cy={27 + 23 * Math.floor(pip / 3)}
          r={face === 1 ? 13 : 9}
        />
      ))}
    </svg>
  );
}

interface RowProps {
  dice: Dice;
  /** Blanks fill the row up to this. */
  length?: number;
  /** Hides it from screen readers, where words beside it say the same. */
  isPicture?: boolean;
}

export function DiceRow({ dice, length = dice.length, isPicture }: RowProps): VNode {
  return (
    <span class="dice" aria-hidden={isPicture}>
      {Array.from({ length }, (_, place) => (
        <Die key={place} face={dice[place]} />
      ))}
    </span>
  );
}

export function FuzzyDie(): VNode {
  return <Die face={5} look="fuzzy" label="holds the fuzzy die" />;
}
