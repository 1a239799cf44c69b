import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { MoveDialog } from "../game/move-dialog.tsx";
import { SheetHeading } from "../game/outcome.tsx";
import { useLeague } from "../league/context.ts";
import { NumberInput } from "../ui/fields.tsx";
import { figure, oneTo } from "../ui/format.ts";
import { Scroller } from "../ui/layout.tsx";
import { type Column, colourOf, type Entry, type FarklePlay, longest } from "./columns.ts";
import { RaceChart } from "./race-chart.tsx";

export function FarkleSheet({ play, columns }: { play: FarklePlay; columns: Column[] }): VNode {
  const { board, names } = play;
  const { canScore } = useLeague();
  const [mending, setMending] = useState<{ title: string; entry: Entry }>();
  const rows = oneTo(longest(columns));

  function cell({ player, entries }: Column, row: number): VNode | undefined {
    const entry = entries[row - 1];
    if (!entry) return undefined;
    const written = (
      <span class="entry">
        <small>
          {entry.points > 0 ? `+${figure(entry.points)}` : "Farkle"}
          {entry.penalty > 0 && ` −${figure(entry.penalty)}`}
        </small>{" "}
        {figure(entry.total)}
      </span>
    );
    const title = `${names[player]}, turn ${row}`;
    if (!canScore) return written;
    return (
      <button type="button" onClick={() => setMending({ title, entry })}>
        {written}
        <span class="unseen">. Correct {title}</span>
      </button>
    );
  }

  return (
    <div class="paper card stack" style={{ "--rows": rows.length }}>
      <SheetHeading play={play} />
      <div class="with-chart">
        <Scroller title="Score sheet">
          <table class="sheet columns">
            <thead>
              <tr>
                <th scope="col">Turn</th>
                {columns.map(({ player }) => (
                  <th key={player} scope="col" data-colour={colourOf(player)}>
                    {names[player]}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <tr key={row}>
                  <th scope="row">{row}</th>
                  {columns.map((column) => (
                    <td key={column.player}>{cell(column, row)}</td>
                  ))}
                </tr>
              ))}
              <tr>
                <th scope="row" class="total">
                  Total
                </th>
                {board.scorecards.map(({ player, total }) => (
                  <td key={player} class="total">
                    {figure(total)}
                  </td>
                ))}
              </tr>
            </tbody>
          </table>
        </Scroller>
        {rows.length > 0 && <RaceChart play={play} columns={columns} />}
      </div>
      {canScore && rows.length > 0 && <p class="quiet on-screen">Tap a turn to correct it.</p>}
      {mending && (
        <MoveDialog
          play={play}
          title={mending.title}
          submit="Correct the sheet"
          moveFrom={(entries) => ({
            kind: "CORRECT_TURN",
            turn: mending.entry.number,
            points: entries.number("points") ?? 0,
          })}
          onClose={() => setMending(undefined)}
        >
          <NumberInput
            label="Points banked, or 0 for a farkle"
            name="points"
            required
            defaultValue={mending.entry.points}
          />
        </MoveDialog>
      )}
    </div>
  );
}
