// The rules allow some moves that are more likely slips than facts. The page asks about them first.
import { type FarkleRules, type Move, Refusal, type Scorebook } from "rollbook/rules";
import { dayIn } from "../ui/calendar.ts";
import { count, day, figure, listed } from "../ui/format.ts";
import { tryOut } from "./try-out.ts";

/** The most that is believed of one player without asking. */
const USUAL_IN_A_ROUND = { buncos: 3, minis: 5, wipeOuts: 3, points: 150 };
const USUAL_ON_A_CARD = { buncos: 12, minis: 30, wipeOuts: 12, points: 3000 };
const NOUNS = { buncos: "Bunco", minis: "mini", wipeOuts: "wipe-out", points: "point" };

type Figures = Partial<typeof USUAL_IN_A_ROUND> & { player: number };
type Names = readonly string[];

/** The question to ask before a move, if there is one. */
export function doubtAbout(move: Move, book: Scorebook, names: Names): string | undefined {
  switch (move.kind) {
    case "TABLE_TOTALS":
      return doubtAboutFigures(move.scores, USUAL_IN_A_ROUND, names);
    case "CORRECT_ROUND":
      return doubtAboutFigures(move.marks, USUAL_IN_A_ROUND, names);
    case "BUNCO_CARDS":
      return doubtAboutCards(move.cards, names);
    case "TURN_TOTAL":
    case "CORRECT_TURN":
      return book.is("FARKLE") ? doubtAboutTurn(move.points, book.setup.rules) : undefined;
    case "LEAVE":
      return doubtAboutLeaver(move.player, book, names);
    default:
      return undefined;
  }
}

export function doubtAboutCards(cards: readonly Figures[], names: Names): string | undefined {
  return doubtAboutFigures(cards, USUAL_ON_A_CARD, names);
}

export function doubtAboutDay(playedOn: string, timeZone: string | undefined): string | undefined {
  if (playedOn <= dayIn(Date.now(), timeZone)) return undefined;
  return `${day(playedOn, "UTC")} is in the future. Is that right?`;
}

function doubtAboutFigures(
  entries: readonly Figures[],
  usual: typeof USUAL_IN_A_ROUND,
  names: Names,
): string | undefined {
  const unusual = entries.flatMap((entry) =>
    (["buncos", "minis", "wipeOuts", "points"] as const).flatMap((name) => {
      const value = entry[name] ?? 0;
      return value > usual[name] ? `${count(value, NOUNS[name])} for ${names[entry.player]}` : [];
    }),
  );
  return unusual.length > 0 ? `That is a lot: ${listed(unusual)}. Is it right?` : undefined;
}

function doubtAboutTurn(points: number, { scoring, targetScore }: FarkleRules): string | undefined {
  const { ofAKind, runs, ...shapes } = scoring;
  const scores = [...ofAKind, ...runs].map((each) => each.points).concat(Object.values(shapes));
  const step = scores.reduce(greatestCommonDivisor);
  if (points % step !== 0)
    return `The dice score in ${figure(step)}s, so they cannot make ${figure(points)}. Record it anyway?`;
  if (points > targetScore)
    return `${figure(points)} in one turn is more than the whole game is played to. Is that right?`;
  return undefined;
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

function doubtAboutLeaver(player: number, book: Scorebook, names: Names): string | undefined {
  const after = tryOut(book, { kind: "LEAVE", player });
  if (after instanceof Refusal) return undefined;
  const asked = (outcome: string): string =>
    `If ${names[player]} leaves, ${outcome}. Let her leave?`;
  if (after.status === "FINISHED") {
    const winners = after.results().flatMap((result) => (result.won ? [names[result.player]] : []));
    return asked(`the game is over, and won by ${listed(winners)}`);
  }
  if (!book.is("BUNCO") || !after.is("BUNCO")) return undefined;
  const [now, next] = [book.board(), after.board()];
  const table = now.tables.findIndex(({ seats }) => seats.some((seat) => seat.player === player));
  const forfeits =
    next.roundsPlayed > now.roundsPlayed ||
    (next.tables[table]?.status === "CLOSED" && now.tables[table]?.status !== "CLOSED");
  return forfeits ? asked("her side has only ghosts, and forfeits this round") : undefined;
}
