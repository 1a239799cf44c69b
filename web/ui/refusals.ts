// The API words its refusals for programmers. These are the same refusals in the page's own words.

import { prizeNames } from "./format.ts";
import { buncoWording, farkleWording } from "./rule-words.ts";

const SENTENCES: [RegExp, string][] = [
  [/^.*Int cannot represent non-integer value: (\S+).*/s, "$1 is not a whole number."],
  [/^.*Int cannot represent non 32-bit signed integer value: (\S+).*/s, "$1 is too large."],
  [/^This needs a league's key\..*/, "This needs a link to the league. Ask its organizer for one."],
  [/set acceptDiscrepancy/, "record them as they are"],
  [/Set `dateOrder` to .*/, "Choose what 03/04 means."],
  [/ in (MONTH|DAY)_FIRST order/, " in the order chosen"],
  [/^buyInCents/, "The buy-in, in cents,"],
  [/ in game [\da-f-]{36}/, " in one game"],
  [
    /^fuzzyDiePassesOn WIPE_OUT needs wipeOut/,
    "For a wipe-out to pass the fuzzy die, turn on wipeOut",
  ],
];

const labels = new Map<string, string>([
  ...Object.entries({ ...buncoWording, ...farkleWording }).map(
    ([name, [label]]) => [name, label] as const,
  ),
  ...Object.entries(prizeNames),
  ["onePrizeEach", "One prize each"],
  ["threePairs", "Three pairs"],
  ["fourAndPair", "Four and a pair"],
  ["twoTriplets", "Two triplets"],
  ["fullHouse", "Three and a pair"],
  ["playerIds", "Players"],
  ["startsOn", "First day"],
  ["endsOn", "Last day"],
]);

/** Quoted text, which is the user's own; a field's path; or a name that is no English word. */
const TERM = /"(?:[^"\\]|\\.)*"|`([\w.]+)`|\b(?:[a-z]+[A-Z]\w*|[A-Z]+_\w+)\b/g;

export function inPlainWords(message: string): string {
  return SENTENCES.reduce((text, [said, plain]) => text.replace(said, plain), message).replace(
    TERM,
    (term, path?: string) => {
      const name = path?.split(".").findLast((part) => /\D/.test(part)) ?? term;
      const label = labels.get(name) ?? (path && spelledOut(name));
      return label ? `“${label}”` : term;
    },
  );
}

function spelledOut(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[A-Z]/g, " $&").toLowerCase();
}
