import { markdownTable } from "markdown-table";

/** A figure and what it has to be. It is left out of the table if it was not measured. */
export interface Target {
  measure: string;
  figure: number;
  unit?: string;
  bound: "at least" | "at most";
  must?: number;
  aim?: number;
}

/** Goes to stderr, which leaves stdout as clean Markdown. */
export function progress(message: string): void {
  console.error(`… ${message}`);
}

export function shown(figure: number, unit = ""): string {
  if (Number.isNaN(figure)) return "";
  const digits = figure < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 };
  return figure.toLocaleString("en-US", digits) + unit;
}

export function range(figures: readonly number[]): string {
  return `${shown(Math.min(...figures))} to ${shown(Math.max(...figures))}`;
}

export function printHeading(title: string, introduction: string): void {
  console.log(`\n## ${title}\n\n${introduction}`);
}

export function printTable(head: string[], rows: string[][]): void {
  if (rows.length === 0) return;
  const align = head.map((_, column) => (column === 0 ? "l" : "r"));
  console.log(`\n${markdownTable([head, ...rows], { align })}`);
}

export function printTargets(targets: Target[]): void {
  printTable(
    ["Measure", "Figure", "Must reach", "Aim for"],
    targets
      .filter(({ figure }) => !Number.isNaN(figure))
      .map(({ measure, figure, unit, bound, must, aim }) => {
        const verdict = (goal?: number): string => {
          if (goal === undefined) return "";
          const isMet = bound === "at least" ? figure >= goal : figure <= goal;
          return `${bound} ${shown(goal, unit)}: ${isMet ? "met" : "**missed**"}`;
        };
        return [measure, shown(figure, unit), verdict(must), verdict(aim)];
      }),
  );
}
