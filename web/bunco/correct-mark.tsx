import type { VNode } from "preact";
import type { BuncoRound, CorrectRound } from "rollbook/rules";
import { MoveDialog } from "../game/move-dialog.tsx";
import { Check, NumberInput, Segments } from "../ui/fields.tsx";
import type { Entries } from "../ui/form.tsx";
import type { BuncoPlay } from "./rounds.ts";

export interface Cell {
  round: BuncoRound;
  player: number;
}

const RESULTS = [
  ["W", "Won"],
  ["L", "Lost"],
  ["", "Did not play"],
] as const;

export function CorrectMark({
  play,
  cell: { round, player },
  onClose,
}: {
  play: BuncoPlay;
  cell: Cell;
  onClose(): void;
}): VNode {
  const mark = round.marks.find((made) => made.player === player);
  const { partners } = play.book.setup.rules;

  /** The others at her table, if a change to her result changes theirs. */
  function knockOn(result: "W" | "L"): CorrectRound["marks"] {
    if (!mark || mark.result === result || (!partners && result === "L")) return [];
    const opposite = result === "W" ? "L" : "W";
    return round.marks
      .filter((other) => other !== mark && other.table === mark.table)
      .map((other) => ({
        player: other.player,
        result: partners && (other.seat - mark.seat) % 2 === 0 ? result : opposite,
      }));
  }

  function correctionIn(entries: Entries): CorrectRound {
    const result = entries.text("result") as "W" | "L" | "";
    const marks: CorrectRound["marks"] = result
      ? [
          { player, result, buncos: entries.number("buncos") ?? 0, table: entries.number("table") },
          ...(entries.has("others") ? knockOn(result) : []),
        ]
      : [{ player, absent: true }];
    return { kind: "CORRECT_ROUND", round: round.number, marks };
  }

  return (
    <MoveDialog
      play={play}
      title={`${play.names[player]}, round ${round.number}`}
      submit="Correct the sheet"
      moveFrom={correctionIn}
      onClose={onClose}
    >
      <Segments label="Result" name="result" options={RESULTS} value={mark?.result ?? ""} />
      {mark && <Check name="others" label="Change the others at her table to match" isOn />}
      <NumberInput label="Buncos" name="buncos" defaultValue={mark?.buncos ?? 0} />
      {!mark && partners && <NumberInput label="Table" name="table" min={1} defaultValue={1} />}
    </MoveDialog>
  );
}
