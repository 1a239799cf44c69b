import { requireOneOf } from "./checks.ts";
import { requireWholeNumber } from "./refusal.ts";

/** A house rule's declaration. Its type, its checks and the upgrade of stored rules follow from it. */
export interface Setting<Value> {
  default: Value;
  /** How games were played before the setting existed, if that is not the default. */
  old?: Value;
  choices?: readonly Value[];
  range?: Range;
  /** For a setting that is made of others. */
  parts?: Settings;
}

interface Range {
  from: number;
  /** A function reads settings that are declared, and so checked, before this one. */
  to: number | ((rules: never) => number);
}

type Values<Value> = Pick<Setting<Value>, "default" | "old">;

export type Settings = Record<string, Setting<unknown>>;

export type RulesOf<Declared extends Settings> = {
  [Name in keyof Declared]: Declared[Name]["default"];
};

export function flag(values: Values<boolean>): Setting<boolean> {
  return { ...values, choices: [true, false] };
}

export function oneOf<const Choice>(
  choices: readonly Choice[],
  values: Values<NoInfer<Choice>>,
): Setting<Choice> {
  return { ...values, choices };
}

export function wholeNumber({ from, to, ...values }: Range & Values<number>): Setting<number> {
  return { ...values, range: { from, to } };
}

export function group<Parts extends Settings>(parts: Parts): Setting<RulesOf<Parts>> {
  return { default: defaultsOf(parts), parts };
}

export function defaultsOf<Declared extends Settings>(settings: Declared): RulesOf<Declared> {
  const defaults = Object.entries(settings).map(([name, setting]) => [name, setting.default]);
  return Object.fromEntries(defaults);
}

/** Gives each setting that stored rules lack its old value. Whole rules come back as they are. */
export function withOldValues<Rules extends object>(settings: Settings, rules: Rules): Rules {
  let filled = rules;
  for (const [name, setting] of Object.entries(settings)) {
    const stored = rules[name as keyof Rules];
    const value = setting.parts
      ? withOldValues(setting.parts, stored ?? {})
      : (stored ?? setting.old ?? setting.default);
    if (value !== stored) filled = { ...filled, [name]: value };
  }
  return filled;
}

/** Checks each setting, in order, against its choices or its range. */
export function requireSettings(settings: Settings, rules: object, path = "rules"): void {
  for (const [name, { choices, range, parts }] of Object.entries(settings)) {
    const value = rules[name as keyof object];
    const field = `${path}.${name}`;
    if (choices) requireOneOf(name, value, choices, { field });
    if (parts) requireSettings(parts, value, field);
    if (range) {
      const limit = typeof range.to === "number" ? range.to : range.to(rules as never);
      requireWholeNumber(name, value, range.from, limit, field);
    }
  }
}
