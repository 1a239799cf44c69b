import { pause } from "../../core/plain.ts";
import type { Transaction } from "../../database/database.ts";
import type { League } from "../../database/generated/client.ts";
import { kinds } from "../../kinds/index.ts";
import type { Kind } from "../../rules/kinds.ts";
import { refuseInput } from "../../rules/refusal.ts";
import { type KnownGame, readKnownGames } from "./known-games.ts";
import { daysOf, findKnownNights, type Match } from "./known-nights.ts";
import type { Night } from "./nights.ts";
import type { SheetNames } from "./sheet-names.ts";
import type { ImportedNight, NightOptions } from "./types.ts";

/** What is to become of a night that the league has. */
export interface Plan {
  game: KnownGame;
  outcome: ImportedNight["outcome"];
  message: string | null;
  canUpdate: boolean;
  update?: Update;
}

export interface Update {
  night: Night;
  /** The day that the game is to have. */
  day: string;
  isMoved: boolean;
  changes: "DAY" | "FIGURES" | "PLAYERS";
}

const KEPT = "The league has this night with other players or figures, and keeps it as it is.";
const CHANGED = `${KEPT} Set \`acceptChanges\` to take the sheet's, or put it in \`otherNights\` if it is another game.`;
const SCORED = `${KEPT} It did not come from a sheet, so correct the game itself, or put this in \`otherNights\` if it is another game.`;
const WITHDRAWN = "Its game was abandoned or undone, and counts for nothing until that is mended.";
const CORRECTED = "Its game has been corrected since, and stays so.";

/** A night without a plan is new. */
export async function planNights(
  transaction: Transaction,
  league: League,
  nights: readonly Night[],
  names: SheetNames,
  { kind, acceptChanges, ...answers }: NightOptions & { kind: Kind },
): Promise<Map<Night, Plan>> {
  const { same, others } = answeredNights(nights, answers);
  const games = await readKnownGames(transaction, league, kind, nights);
  const matches = await findKnownNights(nights, others, games, names, kinds[kind].spreadsheet);
  const plans = new Map<Night, Plan>();
  for (const [night, match] of matches) {
    await pause();
    plans.set(night, planFor(night, match, names, { isSame: same.has(night), acceptChanges }));
  }
  return plans;
}

/** The nights that the caller says are the league's, and those that she says are not. */
function answeredNights(
  nights: readonly Night[],
  { sameNights = [], otherNights = [] }: NightOptions,
): { same: Set<Night>; others: Set<Night> } {
  const numbered = (field: string, numbers: number[]): Set<Night> =>
    new Set(
      numbers.map(
        (number) =>
          nights[number - 1] ??
          refuseInput(`The file has no night ${number}. Use a \`number\` from a dry run.`, {
            field,
            limit: nights.length,
          }),
      ),
    );
  const same = numbered("sameNights", sameNights);
  const both = otherNights.find((number) => same.has(nights[number - 1] as Night));
  if (both) {
    refuseInput(`Night ${both} is in both \`sameNights\` and \`otherNights\`. Choose one.`, {
      field: "otherNights",
    });
  }
  return { same, others: numbered("otherNights", otherNights) };
}

function planFor(
  night: Night,
  { game, likeness }: Match,
  names: SheetNames,
  { isSame, acceptChanges }: { isSame: boolean; acceptChanges?: boolean },
): Plan {
  const hasFigures = names.seat(night, game.seats) !== undefined;
  const isCurrent = hasFigures && night.day === game.day;
  const canUpdate = game.isFromSheet && game.isFinished && !isCurrent;
  const about = { game, canUpdate, message: null };

  if (canUpdate && (isSame || (acceptChanges && likeness === "CHANGED"))) {
    // Accepting a sheet's figures does not take back a correction of the date, nor the reverse.
    const day = isSame || !daysOf(game).includes(night.day) ? night.day : game.day;
    const keepsFigures = hasFigures || likeness === "MOVED";
    const changes = keepsFigures ? "DAY" : hasPlayers(night, game, names) ? "FIGURES" : "PLAYERS";
    return {
      ...about,
      outcome: "UPDATED",
      update: { night, day, isMoved: day !== game.day, changes },
    };
  }
  if (likeness === "MOVED") return { ...about, outcome: isSame ? "ALREADY_THERE" : "UNDECIDED" };
  const outcome = likeness === "SAME" ? "ALREADY_THERE" : "CHANGED";
  if (!game.isFinished) return { ...about, outcome, message: WITHDRAWN };
  if (likeness === "SAME") return { ...about, outcome, message: canUpdate ? CORRECTED : null };
  return { ...about, outcome, message: canUpdate ? CHANGED : SCORED };
}

function hasPlayers({ cards }: Night, { seats }: KnownGame, names: SheetNames): boolean {
  const listed = new Set(cards.map((card) => names.playerOf(card)?.id));
  return cards.length === seats.length && seats.every(({ playerId }) => listed.has(playerId));
}

export function questionAbout({ day }: Night, number: number, game: KnownGame): string {
  const same = game.isFromSheet ? `to move that night to ${day}` : "if it is that game";
  return `The night of ${day} has the same players and figures as the league's night of ${game.day}. Put ${number} in \`sameNights\` ${same}, or in \`otherNights\` to count both.`;
}
