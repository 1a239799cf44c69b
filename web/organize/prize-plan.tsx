import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type PrizePlan, updateLeague } from "../api/league.ts";
import { useLeague } from "../league/context.ts";
import { Check, NumberInput, Select } from "../ui/fields.tsx";
import { type Entries, Form } from "../ui/form.tsx";
import { prizeNames } from "../ui/format.ts";

const UNITS = [
  ["percent", "% of pot"],
  ["cents", "Fixed"],
] as const;

export function PrizePlanForm({ saved }: { saved: PrizePlan | null }): VNode {
  const league = useLeague();
  const [rows, setRows] = useState<Partial<PrizePlan["prizes"][number]>[]>(saved?.prizes ?? [{}]);

  function save(entries: Entries): Promise<void> {
    const centsIn = (field: string): number => Math.round(100 * (entries.number(field) ?? 0));
    const prizes = [...rows.keys()]
      .map((row) => ({
        kind: entries.text(`kind${row}`),
        ...(entries.text(`unit${row}`) === "cents"
          ? { cents: centsIn(`amount${row}`) }
          : { percent: entries.number(`amount${row}`) ?? 0 }),
      }))
      .filter(({ kind }) => kind);
    return updateLeague(league, {
      prizePlan: { buyInCents: centsIn("buyIn"), onePrizeEach: entries.has("oneEach"), prizes },
    });
  }

  return (
    <Form submit="Save the prizes" done="Saved." onSubmit={save}>
      <NumberInput
        label="Buy-in for each player"
        name="buyIn"
        step="0.01"
        inputMode="decimal"
        defaultValue={(saved?.buyInCents ?? 0) / 100}
      />
      {rows.map(({ kind, cents, percent }, row) => (
        <div class="prize-row" key={row}>
          <Select
            label={`Prize ${row + 1}`}
            name={`kind${row}`}
            value={kind}
            options={[["", "None"], ...Object.entries(prizeNames)]}
          />
          <NumberInput
            label={`Amount of prize ${row + 1}`}
            hidesLabel
            name={`amount${row}`}
            step="0.01"
            inputMode="decimal"
            placeholder="Amount"
            defaultValue={cents ? cents / 100 : (percent ?? undefined)}
          />
          <Select
            label={`Unit of prize ${row + 1}`}
            hidesLabel
            name={`unit${row}`}
            value={cents ? "cents" : "percent"}
            options={UNITS}
          />
        </div>
      ))}
      <button type="button" class="button plain" onClick={() => setRows([...rows, {}])}>
        Add a prize
      </button>
      <Check
        name="oneEach"
        label="One prize each: a winner is passed over for later ones"
        isOn={saved?.onePrizeEach}
      />
    </Form>
  );
}
