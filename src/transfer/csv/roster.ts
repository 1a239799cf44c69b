import { quote } from "../../core/input.ts";
import type { Transaction } from "../../database/database.ts";
import { createPlayers, nameKeyOf } from "../../leagues/roster.ts";
import { refuse } from "../../rules/refusal.ts";
import { NAME_HEADINGS, type NameColumn, readFlag, readName } from "./cells.ts";
import { eachRow, type Layout, readSheet } from "./sheet.ts";

interface Member {
  name: string;
  isGuest: boolean;
}

const LAYOUT: Layout<NameColumn | "guest"> = {
  headings: { ...NAME_HEADINGS, guest: ["guest", "isguest", "sub", "substitute"] },
  needs: [["name", "firstName"]],
  example: "Name",
};

export function readRoster(csv: string): { members: Member[]; ignoredColumns: string[] } {
  const { rows, ignoredColumns } = readSheet(csv, LAYOUT);
  const rowOf = new Map<string, number>();
  const members = eachRow(rows, ({ number, cells }): Member => {
    const name =
      readName(cells) ?? refuse("BAD_USER_INPUT", "It has no name. Add one, or remove it.");
    const earlier = rowOf.get(nameKeyOf(name));
    if (earlier) {
      refuse(
        "NAME_TAKEN",
        `${quote(name)} is in row ${earlier} too. Remove one, or add an initial.`,
      );
    }
    rowOf.set(nameKeyOf(name), number);
    return { name, isGuest: readFlag("Guest", cells.guest) ?? false };
  });
  return { members, ignoredColumns };
}

/** Adds those whom the league lacks. The caller holds the league's lock. */
export async function storeRoster(
  transaction: Transaction,
  leagueId: string,
  members: readonly Member[],
): Promise<{ newPlayers: string[]; knownPlayers: string[] }> {
  const roster = await transaction.player.findMany({
    where: { leagueId },
    select: { nameKey: true },
  });
  const known = new Set(roster.map(({ nameKey }) => nameKey));
  const isKnown = ({ name }: Member): boolean => known.has(nameKeyOf(name));
  const namesOf = (some: Member[]): string[] => some.map(({ name }) => name);
  const newcomers = members.filter((member) => !isKnown(member));
  for (const asGuests of [false, true]) {
    const names = namesOf(newcomers.filter(({ isGuest }) => isGuest === asGuests));
    await createPlayers(transaction, leagueId, names, asGuests);
  }
  return { newPlayers: namesOf(newcomers), knownPlayers: namesOf(members.filter(isKnown)) };
}
