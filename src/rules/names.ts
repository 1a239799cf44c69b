/** Two names with one key are one person. Going through upper case makes ß equal ss. */
export function nameKeyOf(name: string): string {
  return name
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/[‘’]/g, "'")
    .toUpperCase()
    .toLowerCase()
    .normalize("NFC");
}

/** A name as it is stored. */
export function tidyName(text: string): string {
  return text.normalize("NFC").replace(/\s+/g, " ").trim();
}

/** Whether a league takes these two names for one player. */
export function isSameName(one: string, other: string): boolean {
  return nameKeyOf(tidyName(one)) === nameKeyOf(tidyName(other));
}
