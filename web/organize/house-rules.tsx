import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { BuncoRules, FarkleRules } from "rollbook/rules";
import { resolveBuncoRules, resolveFarkleRules } from "rollbook/rules/presets";
import { updateLeague } from "../api/league.ts";
import { useLeague } from "../league/context.ts";
import { Check, NumberInput, Select } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import { buncoWording, farkleWording, presets } from "../ui/rule-words.ts";
import { ScoringFields, scoringIn } from "./farkle-scoring.tsx";

export function BuncoHouseRules({ saved }: { saved: BuncoRules }): VNode {
  const league = useLeague();
  const [rules, setRules] = useState(saved);
  // A single table has no rotation, and with partners seat 1 always starts.
  const { rotation, firstRoller, ...shared } = rules;
  const buncoRules = { ...shared, ...(rules.partners ? { rotation } : { firstRoller }) };
  return (
    <Form
      submit="Save the Bunco rules"
      done="Saved, for games started from now on."
      onSubmit={() => updateLeague(league, { buncoRules })}
    >
      <Select
        label="Start from"
        options={Object.entries(presets.BUNCO)}
        value={rules.preset}
        onChoose={(preset) => setRules(resolveBuncoRules({ preset } as Partial<BuncoRules>))}
      />
      <SettingFields
        key={rules.preset}
        wording={buncoWording}
        values={buncoRules}
        onChange={(change) => setRules({ ...rules, ...change })}
      />
    </Form>
  );
}

export function FarkleHouseRules({ saved }: { saved: FarkleRules }): VNode {
  const league = useLeague();
  const [rules, setRules] = useState(saved);
  return (
    <Form
      submit="Save the Farkle rules"
      done="Saved, for games started from now on."
      onSubmit={(entries) =>
        updateLeague(league, { farkleRules: { ...rules, scoring: scoringIn(entries, rules) } })
      }
    >
      <Select
        label="Start from"
        options={Object.entries(presets.FARKLE)}
        value={rules.preset}
        onChoose={(preset) => setRules(resolveFarkleRules({ preset } as Partial<FarkleRules>))}
      />
      <div class="stack" key={rules.preset}>
        <SettingFields
          wording={farkleWording}
          values={rules}
          onChange={(change) => setRules({ ...rules, ...change })}
        />
        <ScoringFields rules={rules} />
      </div>
    </Form>
  );
}

interface SettingFieldsProps {
  wording: Record<string, [label: string, values?: Record<string, string>]>;
  values: object;
  onChange(change: object): void;
}

/** A field for each setting that has a value, of the kind that suits it. */
function SettingFields({ wording, values, onChange }: SettingFieldsProps): VNode {
  const fields = Object.entries(wording).map(([name, [label, words = {}]]) => {
    const value: unknown = Reflect.get(values, name);
    const set = (changed: unknown): void => onChange({ [name]: changed });
    if (typeof value === "boolean")
      return <Check key={name} label={label} isOn={value} onToggle={set} />;
    if (typeof value === "string")
      return (
        <Select
          key={name}
          label={label}
          options={Object.entries(words)}
          value={value}
          onChoose={set}
        />
      );
    if (typeof value !== "number") return null;
    return (
      <NumberInput
        key={name}
        label={label}
        required
        defaultValue={value}
        onInput={(event) => set(Number(event.currentTarget.value))}
      />
    );
  });
  return <div class="settings">{fields}</div>;
}
