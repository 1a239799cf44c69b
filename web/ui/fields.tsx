import type { ComponentProps, VNode } from "preact";
import { useId } from "preact/hooks";

interface Labelled {
  label: string;
  /** For a field in a table, whose headings already say what it is. */
  hidesLabel?: boolean;
}

function Field({ label, hidesLabel, control }: Labelled & { control(id: string): VNode }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={hidesLabel ? "unseen" : undefined}>
        {label}
      </label>
      {control(id)}
    </div>
  );
}

type InputProps = Labelled & ComponentProps<"input">;

/** Without these, a browser takes a year of up to six digits. */
const LATEST: Record<string, string> = { date: "9999-12-31", "datetime-local": "9999-12-31T23:59" };

export function Input({ label, hidesLabel, ...input }: InputProps): VNode {
  const max = LATEST[`${input.type}`];
  return (
    <Field
      label={label}
      hidesLabel={hidesLabel}
      control={(id) => <input id={id} autocomplete="off" max={max} {...input} />}
    />
  );
}

/** The browser stops a fraction, or a number too large for the API, before the form is sent. */
export function NumberInput(props: InputProps): VNode {
  return (
    <Input
      {...({
        type: "number",
        inputMode: "numeric",
        min: 0,
        max: 999_999_999,
        ...props,
      } as InputProps)}
    />
  );
}

export function TextArea({ label, ...area }: Labelled & ComponentProps<"textarea">): VNode {
  return <Field label={label} control={(id) => <textarea id={id} rows={4} {...area} />} />;
}

export type Options = readonly (readonly [value: string | number, label: string])[];

interface ChoiceProps extends Labelled {
  options: Options;
  name?: string;
  /** With `onChoose`, what is chosen; without, what is chosen at first. */
  value?: string | number;
  onChoose?(value: string): void;
}

interface SelectProps extends ChoiceProps {
  /** Nothing is chosen at first, and something must be. For where a stray tap would do harm. */
  prompt?: string;
}

export function Select({
  options,
  name,
  value,
  onChoose,
  prompt,
  ...labelled
}: SelectProps): VNode {
  const control = (id: string): VNode => (
    <select
      id={id}
      name={name}
      required={Boolean(prompt)}
      value={onChoose && value}
      onChange={(event) => onChoose?.(event.currentTarget.value)}
    >
      {prompt && <option value="">{prompt}</option>}
      {options.map(([option, label]) => (
        <option key={option} value={option} {...{ defaultSelected: option === value }}>
          {label}
        </option>
      ))}
    </select>
  );
  return <Field {...labelled} control={control} />;
}

/** A few choices side by side, one tap each. */
export function Segments({
  label,
  hidesLabel,
  options,
  name,
  value,
  onChoose,
}: ChoiceProps): VNode {
  const group = useId();
  return (
    <fieldset>
      <legend class={hidesLabel ? "unseen" : undefined}>{label}</legend>
      <div class="segments">
        {options.map(([option, words]) => (
          <label key={option}>
            <input
              type="radio"
              name={name ?? group}
              value={option}
              {...{ [onChoose ? "checked" : "defaultChecked"]: option === value }}
              onChange={() => onChoose?.(String(option))}
            />
            {words}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface CheckProps {
  label: string;
  name?: string;
  isOn?: boolean | null;
  onToggle?(isOn: boolean): void;
}

export function Check({ label, name, isOn, onToggle }: CheckProps): VNode {
  return (
    <label class="check">
      <input
        type="checkbox"
        name={name}
        {...{ [onToggle ? "checked" : "defaultChecked"]: Boolean(isOn) }}
        onChange={(event) => onToggle?.(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
