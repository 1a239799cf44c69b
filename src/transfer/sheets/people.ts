import * as z from "zod";
import { parseInput, quote } from "../../core/input.ts";
import { pause } from "../../core/plain.ts";
import { Name } from "../../core/types.ts";
import { vocabulary } from "../../kinds/common/columns.ts";
import { allKinds } from "../../kinds/index.ts";
import { nameKeyOf } from "../../rules/names.ts";
import { refuseInput } from "../../rules/refusal.ts";
import { isMonth } from "./dates.ts";
import { asLabel, plain, wordsOf } from "./words.ts";

export interface Person {
  name: string;
  nameKey: string;
  isGuest: boolean;
}

/** What the caller and the league say about a sheet's names. */
export interface NameHints {
  names?: { from: string; to: string }[];
  /** The name keys of the league's players. */
  known: { has(nameKey: string): boolean };
}

const TOTAL_WORDS = vocabulary(`total totals subtotal subtotals grandtotal average averages avg
  median maximum minimum highest lowest checksum summary standings ytd`);
/** These can be names too. */
const WEAK_TOTAL_WORDS = vocabulary("sum mean count check");
/** What a total may be of, other than a player. */
const FILLER = [
  ...vocabulary(`all annual by club date for game games grand group league member members month
    monthly night nightly of overall per player players round running s season set sub table team
    the to week weekly year yearly fall spring summer winter subs guests visitors`),
  ...allKinds.flatMap(({ spreadsheet: { names, figures } }) => [
    ...names,
    ...figures.flatMap(({ headings }) => headings),
  ]),
];
const BEST_OF =
  /^(high|low|top|best|winning|max|min)(score|scores|wins|game)$|^(numberof|of|\d+)(players|members)$/;
/** What else a club notes among its players' rows. Kitty is left out, since it is a name. */
const BOOKKEEPING =
  /^((winners?|loser|host|hostess|champion)(:.*)?|(most|fewest) (wins|losses|bun[ck]os|points)|((door|booby) )?prizes?|pot|jackpot|dues|buy.?in|payout|attendance|head ?count|location|notes?)\W*$/i;
const CONTACT_DETAILS = /[ ,:(<–-]+(\+?\(?\d[\d ().-]{5,}\d|[^\s<(]+@[^\s>)]+)[>)]?$/;
const GHOST =
  /^(the )?(ghost|ghosts|dummy|phantom|empty|vacant|bye|tbd|tba|open)( (player|seat|spot|chair))?( ?\d+| [a-d])?$/;
const GUEST = "subs?|substitutes?|guests?|alternates?|alt|visitors?|fill ?ins?";
export const GUESTS_HEADING = /^(subs|substitutes|guests|alternates)\W*$/i;
const GUEST_WORD = new RegExp(`\\b(${GUEST})\\b`, "i");
const GUEST_NOTE = new RegExp(
  `( ?[([](${GUEST})\\b[^()]*[)\\]]|(,| [-–]) (${GUEST})( for .*)?)$`,
  "i",
);
const OTHER_NOTES =
  /^(\d{1,3}[.)] ?|[•*-] )(?=\p{L})| ?\((host|hostess|winner|new)\)$|(?<=[\p{L}.]) ?\*+$/giu;

const FORMULA_ERROR = /^#(n\/a|name\?|(ref|value|div\/0|num|null|spill|calc|error)!)/i;

const Named = z.object({ name: Name });

/** From one column or from two. */
export function nameIn(cells: Partial<Record<string, string>>): string {
  const { NAME: whole = "", FIRST_NAME: first, LAST_NAME: last = "" } = cells;
  // Beside a surname and no first name, a column headed Name holds the first name.
  return (first === undefined ? `${whole} ${last}` : whole || `${first} ${last}`).trim();
}

/** Whether a label is that of a total or an average, such as "Grand Total" or "3/15/2024 Total". */
export function isTotal(label: string): boolean {
  return subjectOfTotal(label, WEAK_TOTAL_WORDS) === "";
}

/** Whether a heading or a label has a word such as Total in it. */
export function mentionsTotal(label: string): boolean {
  return subjectOfTotal(label, WEAK_TOTAL_WORDS) !== undefined;
}

/** Whose total a label is: "ann" for "Ann Total", and "" for nobody's. Undefined if it is no total. */
function subjectOfTotal(label: string, moreWords: readonly string[]): string | undefined {
  const words = wordsOf(label);
  if (BEST_OF.test(words.join(""))) return "";
  const rest = words.filter((word) => !TOTAL_WORDS.includes(word) && !moreWords.includes(word));
  if (rest.length === words.length) return undefined;
  return rest
    .filter((word) => !FILLER.includes(word) && !isMonth(word) && !/\d/.test(word))
    .join("");
}

export function isGhost(name: string): boolean {
  return GHOST.test(wordsOf(asLabel(name).replace(/(?<=.)\([^#\d].*/, "")).join(" "));
}

/** Whether a cell is only a phone number or an e-mail address. */
export function isContactDetail(text: string): boolean {
  return CONTACT_DETAILS.exec(` ${asLabel(text)}`)?.index === 0;
}

export function saysGuest(text: string): boolean {
  return GUEST_WORD.test(text);
}

/** Reads the names of one sheet, each of which stands in many rows. */
export class People {
  readonly #known: NameHints["known"];
  readonly #mapped: Map<string, string>;
  readonly #inSheet = new Set<string>();
  readonly #read = new Map<string, Person>();

  static async of(hints: NameHints, namesInSheet: Iterable<string>): Promise<People> {
    const people = new People(hints);
    for (const name of namesInSheet) {
      await pause();
      people.#inSheet.add(plain(name));
    }
    return people;
  }

  private constructor({ names = [], known }: NameHints) {
    this.#known = known;
    this.#mapped = new Map(names.map(({ from, to }) => [nameKeyOf(from), to]));
  }

  /** Whether the caller or the league says that this is somebody's name, however odd. */
  isVouchedFor(text: string): boolean {
    const nameKey = nameKeyOf(asLabel(text));
    return this.#mapped.has(nameKey) || this.#known.has(nameKey);
  }

  /** "Ann Total" is a total only in a sheet that has an Ann. Beside a date, Sum is a name. */
  isTotal(text: string, isDated = false): boolean {
    if (BOOKKEEPING.test(asLabel(text))) return true;
    const subject = subjectOfTotal(text, isDated ? [] : WEAK_TOTAL_WORDS);
    return subject !== undefined && (subject === "" || this.#inSheet.has(subject));
  }

  /** Takes off a list's numbering, a phone or e-mail, and notes such as "(sub)", unless they are part of a known name. */
  read(text: string): Person {
    const person = this.#read.get(text) ?? this.#readAnew(text);
    this.#read.set(text, person);
    return person;
  }

  /** For Rollbook's own files, in which a name is exactly as written. */
  readExactly(text: string): Person {
    if (text.includes("\uFFFD")) {
      refuseInput(
        `${quote(text)} has lost a letter. Save the file as "CSV UTF-8", or send its bytes as they are.`,
      );
    }
    const { name: written } = parseInput(Named, { name: text });
    const name = this.#mapped.get(nameKeyOf(written)) ?? written;
    return { name, nameKey: nameKeyOf(name), isGuest: false };
  }

  #readAnew(text: string): Person {
    if (text !== asLabel(text) || this.isVouchedFor(text)) {
      return this.readExactly(text);
    }
    if (FORMULA_ERROR.test(text)) {
      refuseInput(`${quote(text)} is a formula's error, and not a name. Mend it, or skip the row.`);
    }
    const noted = text.replace(CONTACT_DETAILS, "").replace(OTHER_NOTES, "") || text;
    const bare = noted.replace(GUEST_NOTE, "") || noted;
    return { ...this.readExactly(bare), isGuest: bare !== noted };
  }
}

/** Whether a cell could be a name, and not a number, a date, an address or a yes. */
export function looksLikeName(cell: string): boolean {
  const bare = cell.replace(/^\d{1,3}[.)] ?/, "");
  if (/[\d@]/.test(bare) || !/\p{L}/u.test(bare)) return false;
  return !/^(y|n|x|yes|no|true|false|member|regular|active|sub|guest|paid)$/i.test(bare);
}
