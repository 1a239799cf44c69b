import type { VNode } from "preact";
import type { BuncoMark, BuncoRound, CorrectRound } from "rollbook/rules";
import { MoveDialog } from "../game/move-dialog.tsx";
import { Check, NumberInput, Segments, Select } from "../ui/fields.tsx";
import type { Entries } from "../ui/form.tsx";
import { oneTo } from "../ui/format.ts";
import { type BuncoPlay, tableName } from "./rounds.ts";

export interface Cell {
  round: BuncoRound;
  player: number;
}

type Change = CorrectRound["marks"][number];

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
  const { partners, miniPoints } = play.book.setup.rules;
  // With a mark she can trade places with anyone. Without one, she can only have had a ghost's.
  const places = oneTo(play.book.snapshot.tableVersions?.length ?? 1)
    .flatMap((table) =>
      oneTo(partners ? 4 : 0).map((seat) => ({
        table,
        seat,
        taken: round.marks.find((made) => made.table === table && made.seat === seat),
      })),
    )
    .filter(({ taken }) => mark || !taken);

  function correctionIn(entries: Entries): CorrectRound {
    const correction = { kind: "CORRECT_ROUND", round: round.number } as const;
    const result = entries.text("result") as BuncoMark["result"] | "";
    if (!result) return { ...correction, marks: [{ player, absent: true }] };
    const place = places[entries.number("place") ?? -1];
    const hers = {
      player,
      result,
      buncos: entries.number("buncos") ?? 0,
      minis: entries.number("minis"),
      points: entries.number("points"),
      table: place?.table,
      seat: place?.seat,
    };
    let others: Change[] = [];
    if (mark && place && place.taken !== mark) {
      if (place.taken)
        others = [{ player: place.taken.player, table: mark.table, seat: mark.seat }];
    } else if (mark && entries.has("others")) others = knockOn(round, mark, hers, partners);
    return { ...correction, marks: [hers, ...others] };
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
      <div class="buttons">
        <NumberInput label="Points" name="points" defaultValue={mark?.points ?? undefined} />
        <NumberInput label="Buncos" name="buncos" defaultValue={mark?.buncos ?? 0} />
        {miniPoints > 0 && (
          <NumberInput label="Minis" name="minis" defaultValue={mark?.minis ?? 0} />
        )}
      </div>
      {mark && <Check name="others" label="Change the others at her table to match" isOn />}
      {places.length > 0 && (
        <Select
          label="Where she sat"
          name="place"
          value={places.findIndex(({ taken }) => taken === mark)}
          options={places.map(({ table, seat, taken }, index) => [
            index,
            `${tableName(table)}, seat ${seat}${taken && taken !== mark ? `: trade with ${play.names[taken.player]}` : ""}`,
          ])}
        />
      )}
    </MoveDialog>
  );
}

/** What a change to her result or her side's points means for the others at her table. */
function knockOn(
  round: BuncoRound,
  mark: BuncoMark,
  { result, points }: Change,
  hasPartners: boolean,
): Change[] {
  const turnsResult = result !== mark.result && (hasPartners || result === "W");
  const opposite = result === "W" ? "L" : "W";
  return round.marks
    .filter((other) => other !== mark && other.table === mark.table)
    .flatMap(({ player, seat }): Change[] => {
      const isPartner = hasPartners && (seat - mark.seat) % 2 === 0;
      if (isPartner) return [{ player, result, points }];
      return turnsResult ? [{ player, result: opposite }] : [];
    });
}
