import * as z from "zod";
import { limits } from "../limits.ts";
import { tidyName } from "../rules/names.ts";

// The API's types are zod schemas, written once. They validate input, and GraphQL's schema and the
// OpenAPI document are both generated from them.

declare module "zod" {
  interface GlobalMeta {
    /** What each value of an enum means. */
    valueDescriptions?: Record<string, string>;
  }
}

const namedTypes = new Map<string, z.ZodType>();

export function named<Type extends z.ZodType>(name: string, description: string, type: Type): Type {
  z.globalRegistry.add(type, { ...type.meta(), id: name, title: name, description });
  namedTypes.set(name, type);
  return type;
}

/** A field's `describe` makes a copy of its type. This finds the type as it was named. */
export function asNamed(type: z.ZodType): { name: string; type: z.ZodType } | undefined {
  const name = type.meta()?.title;
  const original = name && namedTypes.get(name);
  return original ? { name, type: original } : undefined;
}

/** An object type. As an input it refuses unknown fields, so that a misspelt one is not ignored. */
export function object<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  return named(name, description, z.strictObject(shape));
}

export function choice<const Value extends string>(
  name: string,
  description: string,
  valueDescriptions: Record<Value, string>,
): z.ZodEnum<{ [V in Value]: V }> {
  const values = Object.keys(valueDescriptions) as [Value, ...Value[]];
  return named(name, description, z.enum(values).meta({ valueDescriptions }));
}

/** The `kind` field of one member of a family of types. `name` is that of the enum of all the kinds. */
export function kindOf<const Value extends string>(
  { name, description }: { name: string; description: string },
  value: Value,
): z.ZodLiteral<Value> {
  return z.literal(value).meta({ title: name, description });
}

/** A type for each field of `Value`, so that the compiler holds the API to the rules' own types. */
export type ShapeOf<Value> = { [Field in keyof Value]-?: z.ZodType<Value[Field]> };

/** A value of a type, as use cases hand it around. What it keeps under a symbol is never sent. */
export type View<Type extends z.ZodType> = DeepReadonly<z.output<Type>>;
type DeepReadonly<Value> = Value extends object
  ? {
      readonly [Field in keyof Value]: Field extends symbol
        ? Value[Field]
        : DeepReadonly<Value[Field]>;
    }
  : Value;

export const Int = z.int32();
export const Float = z.number();
export const Flag = z.boolean();
export const Text = z.string();

// PostgreSQL cannot store NUL or half of a surrogate pair, and no name needs a control character.
const PrintableText = z
  .string()
  .refine(
    (text) => !/[\p{Cc}\p{Cs}]/u.test(text),
    "must not hold control characters or broken Unicode",
  );

export const Id = named("ID", "An opaque identifier.", PrintableText.max(limits.idLength));

export const Name = z
  .string()
  // Normalizing a run of accents takes quadratic time, so text that is far too long is refused as it is.
  .overwrite((text) => (text.length > 10 * limits.nameLength ? text : tidyName(text)))
  .refine((name) => /[^ \p{Default_Ignorable_Code_Point}]/u.test(name), "must not be blank")
  .max(limits.nameLength)
  .check(...(PrintableText.def.checks ?? []));

/** Free text, which may have several lines. */
export const Note = z
  .string()
  .trim()
  .max(limits.noteLength)
  .refine(
    (text) => !/[^\P{Cc}\t\r\n]|\p{Cs}/u.test(text),
    "must not hold control characters or broken Unicode",
  );

export const IdempotencyKey = PrintableText.min(1).max(limits.idempotencyKeyLength);

/** A player's or a game's id in another system. It is compared exactly. */
export const ExternalId = PrintableText.min(1).max(limits.externalIdLength);
export const ExternalIdChange = PrintableText.max(limits.externalIdLength).describe(
  "An id from your own system, which no other has in this league. Empty text removes it.",
);

const inSupportedYears = [
  (text: string): boolean => text >= "1900" && text < "2200",
  "must lie in the years 1900 to 2199",
] as const;

export const DateTime = named(
  "DateTime",
  "An instant in RFC 3339 form, with its offset from UTC, such as 2027-03-05T19:30:00-06:00.",
  z.iso
    .datetime({
      offset: true,
      abort: true,
      error: "must be an instant such as 2027-03-05T19:30:00Z",
    })
    .overwrite((text) => new Date(text).toISOString())
    .refine(...inSupportedYears),
);

export const Day = named(
  "Date",
  "A calendar day, such as 2027-03-05.",
  z.iso
    .date({ abort: true, error: "must be a day such as 2027-03-05" })
    .refine(...inSupportedYears),
);

export const Json = named("JSON", "Any JSON value.", z.unknown());

export const Role = choice("Role", "What a key or a member may do in a league.", {
  VIEWER: "Read the league.",
  SCOREKEEPER:
    "Read, and keep score: new players, new games and moves. Tonight's games, and past ones that it entered, stay open to it for 24 hours after their end. A player whom it added stays open to it for 24 hours.",
  ORGANIZER:
    "Do anything in the league, including mending old games, issuing keys, exporting and deleting it.",
});

export const Player = object("Player", "Someone who plays in a league.", {
  id: Id.describe("The player's id."),
  name: Text.describe("Unique in the league, whatever the case or spacing."),
  isGuest: Flag.describe("A guest can be left out of the standings."),
  isArchived: Flag.describe("An archived player keeps her record, but is off the roster."),
  externalId: Text.nullable().describe("Her id in your own system. It is as public as her name."),
});
export type Player = View<typeof Player>;

export const NoInput = z.strictObject({});
export const LeagueId = Id.describe("The league's id.");
export const GameId = Id.describe("The game's id.");
export const PlayerId = Id.describe("The player's id.");
export const Dice = z.array(Int).max(limits.diceInRoll);
