import { vocabulary } from "../../kinds/common/columns.ts";
import { saysGuest } from "./people.ts";
import { saysFormer } from "./roster-table.ts";
import { wordsOf } from "./words.ts";

type Section = "members" | "guests" | "former";

const SECTION_WORDS = vocabulary(`member members player players regular regulars roster sub subs
  substitute substitutes guest guests alternate alternates former inactive past retired waiting
  waitlist wait active current list table`);
const JOINING_WORDS = vocabulary(
  "and or our the permanent full time possible available name names",
);

/** The section that a line such as "SUBS" or "Former members:" starts. */
export function sectionNamed(text: string): Section | undefined {
  const words = wordsOf(text.replace(/\(.*/, "")).filter(
    (word) => !JOINING_WORDS.includes(word) && !/^\d+$/.test(word),
  );
  // "Player 1" and "Sub 2" stand for somebody.
  if (/^(player|member|sub|guest) ?#?\d+$/i.test(text)) return undefined;
  if (words.length === 0 || !words.every((word) => SECTION_WORDS.includes(word))) return undefined;
  const isGuests = words.some(saysGuest) && !words.some((word) => /^(member|regular)s$/.test(word));
  return saysFormer(text) ? "former" : isGuests ? "guests" : "members";
}
