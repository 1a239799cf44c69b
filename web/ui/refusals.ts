// The API words some refusals for programmers, with the names of its fields or the numbers of moves.
// The page words those itself, from the code and the details alone. The others are shown as they are.

import type { Refused } from "rollbook/client";
import type { RefusalDetails } from "rollbook/rules";
import { figure, money } from "./format.ts";
import { buncoWording, farkleWording } from "./rule-words.ts";

const BY_CODE: Record<string, string> = {
  FORBIDDEN: "Your link does not allow this. Ask the league's organizer to do it.",
  NOT_FOUND: "It is no longer there, or your link does not open it. Go back, and look again.",
  IDEMPOTENCY_KEY_REUSED: "Something else was saved in its place. Look at it, and try again.",
};

const NAME = "A name cannot be blank, or hold hidden characters. Type it again.";
const DAY = "That date is too far off. Check its year.";

/** By a field's path, less the positions in lists. A sentence that gives nothing does not apply. */
const BY_FIELD: Record<string, (details: RefusalDetails) => string | undefined> = {
  name: aboutName,
  names: aboutName,
  label: aboutName,
  timeZone: () => "Rollbook does not know that time zone. Choose one nearby.",
  place: aboutText,
  note: aboutText,
  day: () => DAY,
  startsOn: () => DAY,
  endsOn: () => "A season cannot end before it starts, or so far off. Check both dates.",
  playedOn: () => DAY,
  playedAt: () => DAY,
  skipRows: ({ limit }) =>
    limit ? `At most ${figure(limit)} rows can be left out. Delete them from the file.` : undefined,
  csv: aboutFileSize,
  file: aboutFileSize,
  idempotencyKey: () => "That was already done. Reload the page to see it.",
  playerIds: aboutPlayerCount,
  cards: aboutPlayerCount,
  "scores.won": () => "Partners win or lose together. Choose who won.",
  "scores.points": ({ needs }) =>
    needs && "Partners have the same points. Enter one figure for both.",
  scores: () => "The table needs one winner. Check the points, or choose who won.",
  "rules.fuzzyDiePassesOn": aboutFuzzyDie,
  "buncoRules.fuzzyDiePassesOn": aboutFuzzyDie,
  "rankings.order": () => "Choose from one to five of this game's own figures to rank by.",
  "prizePlan.buyInCents": aboutMoney,
  "prizePlan.prizes": ({ limit }) => `There can be ${limit} prizes at most. Set some to None.`,
  "prizePlan.prizes.cents": aboutMoney,
  "prizePlan.prizes.name": ({ limit }) =>
    limit
      ? aboutName({ limit })
      : "A prize that is given by hand needs a name, with no hidden characters. Type one in.",
  "prizePlan.prizes.kind": () =>
    "A prize is listed twice. Set one to None, or tick “One prize each” to pay a runner-up.",
  "prizePlan.prizes.percent": () =>
    "Each prize takes at least 1% of the pot, and together they take at most 100%. Change the amounts.",
};

/** What the page calls a field, by the last name in its path, where that is not the name spelled out. */
const LABELS: Record<string, string> = {
  ...Object.fromEntries(
    Object.entries({ ...buncoWording, ...farkleWording }).map(([name, [label]]) => [name, label]),
  ),
  fourAndPair: "Four and a pair",
  fullHouse: "Three and a pair",
  fullHouseBonus: "Three and a pair, on top of the three",
  fuzzyDieRoll: "The roll that wins the fuzzy die",
  minimumGames: "Games needed for a rank",
  heatSize: "Players in a heat",
  claimedPoints: "Points",
  claimedTotal: "New total",
};

/** Takes any error: one without a code is the page's own, and already in its words. */
export function inPlainWords(refusal: Partial<Refused> & { message: string }): string {
  const { code = "", message } = refusal;
  const details = withoutNulls(refusal.details);
  return BY_CODE[code] ?? fromDetails(code, details) ?? message;
}

function fromDetails(code: string, details: RefusalDetails): string | undefined {
  const { discrepancies, moveNumber, field, needs, player, playerId, row } = details;
  if (discrepancies) {
    return `The cards do not add up: ${discrepancies.join("; ")}. Mend them, or record them as they are.`;
  }
  // The server's sentence about a round that is over says more, and names no version.
  if (code === "STALE_VERSION" && field !== "round") {
    return "The game has moved on since then. Look at it again.";
  }
  if (moveNumber) return "A later move is in the way. Undo that first, or correct the sheet.";
  const isAboutInput = ["BAD_USER_INPUT", "LIMIT_EXCEEDED", "CONFLICT"].includes(code);
  // The server's sentence names the player, which says more than a field's label would.
  if (!field || !isAboutInput || (player ?? playerId) !== undefined) return undefined;
  const sentence =
    BY_FIELD[field.replace(/\.\d+/g, "").replace("farklePrizePlan", "prizePlan")]?.(details);
  if (sentence) return row ? `Row ${row}: ${sentence}` : sentence;
  if (row || code !== "BAD_USER_INPUT") return undefined;
  if (needs) return `${labelOf(field)} does not go with ${labelOf(needs)}. Change one of them.`;
  const allowed = rangeIn(details);
  return allowed && `${labelOf(field)} must be ${allowed}.`;
}

function aboutName({ limit }: RefusalDetails): string {
  return limit ? `That is too long: the most is ${figure(limit)}. Shorten it.` : NAME;
}

function aboutText({ limit }: RefusalDetails): string {
  return limit
    ? aboutName({ limit })
    : "The place or the note holds hidden characters. Type it again.";
}

function aboutPlayerCount(details: RefusalDetails): string | undefined {
  const allowed = rangeIn(details);
  return (
    allowed && `These rules take ${allowed} players. Change how many are in a game, or the rules.`
  );
}

function aboutFileSize({ limit }: RefusalDetails): string | undefined {
  return limit ? "That file is too large. Split it, and import each part." : undefined;
}

function aboutFuzzyDie({ needs }: RefusalDetails): string | undefined {
  return needs && `For a wipe-out to pass the fuzzy die, turn on ${labelOf(needs)}.`;
}

function aboutMoney({ limit, needs }: RefusalDetails): string | undefined {
  if (needs) return "Each prize needs an amount, unless it is given by hand. Enter one.";
  return limit ? `An amount must be from 0 to ${money(limit)}.` : undefined;
}

function rangeIn({ minimum, limit }: RefusalDetails): string | undefined {
  if (limit === undefined) return minimum === undefined ? undefined : `at least ${figure(minimum)}`;
  return minimum === undefined
    ? `at most ${figure(limit)}`
    : `from ${figure(minimum)} to ${figure(limit)}`;
}

function labelOf(field: string): string {
  const name = field.split(".").findLast((part) => /\D/.test(part)) ?? field;
  const spelledOut =
    name.charAt(0).toUpperCase() + name.slice(1).replace(/[A-Z]/g, " $&").toLowerCase();
  return `“${LABELS[name] ?? spelledOut}”`;
}

/** A batch's refusal has null for each detail that does not apply. */
function withoutNulls(details: Refused["details"]): RefusalDetails {
  return Object.fromEntries(Object.entries(details ?? {}).filter(([, detail]) => detail !== null));
}
