import type { Move, Scorebook } from "../../src/rules/index.ts";
import { between, type Random } from "./random.ts";
import { randomBuncoMove } from "./random-bunco.ts";
import { randomFarkleMove } from "./random-farkle.ts";

/** Close to midnight in Chicago, around the turn of a month, where seasons begin and end. */
export const randomInstant = (random: Random) =>
  new Date(
    Date.UTC(2026, between(random, 0, 5), between(random, 1, 2), between(random, 3, 7)),
  ).toISOString();

/** Any move for this game, undos and corrections included. Most are legal. */
export function randomMove(book: Scorebook, random: Random): Move {
  const { abandoned, tableVersions } = book.snapshot;
  const chance = random();
  if (chance < (abandoned ? 0.5 : 0.08)) {
    const tables = tableVersions?.length;
    return {
      kind: "UNDO",
      table: tables && random() < 0.8 ? between(random, 1, tables) : undefined,
    };
  }
  if (chance < 0.09) return { kind: "CORRECT_DATE", playedAt: randomInstant(random) };
  if (chance < 0.092) return { kind: "ABANDON" };
  if (book.is("BUNCO")) return randomBuncoMove(book.snapshot.state, book.setup, random);
  const { snapshot, setup } = book as Scorebook<"FARKLE">;
  return randomFarkleMove(snapshot.state, setup, random);
}
