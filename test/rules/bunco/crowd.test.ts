import { describe, expect, test } from "@jest/globals";
import { resolveBuncoRules } from "../../../src/rules/bunco/index.ts";
import { RULES_REVISION, Scorebook } from "../../../src/rules/index.ts";
import { Ann, Bea, Cat, club, Dot, Eve, Fay, Gia, Hal, Ivy, refusal } from "./given.ts";

const Joy = 9;

test("before the round's first roll, a latecomer opens a table and the ghosts are spread", () => {
  const game = club(8).join(Ivy);
  expect(game.seats).toBe("Ann Bea Cat ghost | Eve Fay Gia ghost | Ivy Hal Dot ghost");
  expect(game.join(Joy).board).toMatchObject({ tableCount: 3, waiting: [] });
  expect(club(4).join(Eve).seats).toBe("Ann Bea Cat ghost | Eve Dot ghost ghost");
});

test("after it she waits, and has a seat in the next round", () => {
  const game = club(8).roll("2:234").join(Ivy);
  expect(game.board).toMatchObject({ tableCount: 2, waiting: [Ivy] });
  expect(game.board.scorecards[Ivy].hasLeft).toBe(false);
  expect(refusal(() => game.join(Ivy))).toContain("Ivy is already playing");
  expect(refusal(() => game.reseat(Ivy, 1, 1))).toContain("Ivy has no seat until the next round");
  expect(game.won(Ann, Eve).board).toMatchObject({ tableCount: 3, waiting: [] });
  expect(game.marks(1)).not.toContain("Ivy");
  expect(game.seats).toContain("Ivy");
});

test("whoever has waited longest takes a leaver's seat, and the others can go home", () => {
  const game = club(8).roll("1:234").join(Ivy).join(Joy).leave(Fay);
  expect([game.seats, game.board.waiting]).toEqual(["Ann Bea Cat Dot | Eve Ivy Gia Hal", [Joy]]);
  expect(game.leave(Joy).won(Ann, Eve).board.tableCount).toBe(2);
});

test("nobody waits for a round that will not come, a seat she named, or a 201st place", () => {
  const last = club(4, { sets: 1 }).won(Ann, Ann, Ann, Ann, Ann).roll("234");
  expect(refusal(() => last.join(Eve))).toContain("The last round has begun");
  expect(refusal(() => club(8).join(Ivy, { table: 2 }))).toContain("no such ghost's seat");
  expect(refusal(() => club(200).join(200))).toContain("A night seats 200 players");
});

test("four ghosts close a table: at once before the first roll, or else after the round", () => {
  expect(club(8).leave(Ann, Bea, Eve, Fay).board.tableCount).toBe(1);
  const game = club(8).roll("2:112").leave(Eve, Gia, Ann, Bea);
  expect(game.board.tables.map(({ status }) => status)).toEqual(["PLAYING", "CLOSED"]);
  expect(game.won(Cat).seats.split(" ").sort()).toEqual(["Cat", "Dot", "Fay", "Hal"]);
});

test("a side that empties before the first roll is filled, and does not forfeit", () => {
  expect(club(8).leave(Eve, Gia).seats).toBe("Ann Bea Cat ghost | Dot Fay ghost Hal");
});

test("a correction knows how many tables its round had", () => {
  const game = club(4).won(Ann).join(Eve).won(Ann, Eve).leave(Eve);
  expect(game.board.tableCount).toBe(1);
  expect(game.correct(2, { player: Eve, result: "L" }).marks(2)).toContain("Eve:L");
  expect(refusal(() => game.correct(2, { player: Fay, result: "L" }))).toContain("Name the table");
  expect(refusal(() => game.correct(1, { player: Dot, table: 2 }))).toContain("1 to 1, not 2");
});

describe("a scorebook", () => {
  function night(players) {
    const rules = resolveBuncoRules({ preset: "CLUB" });
    const book = Scorebook.start({ kind: "BUNCO", revision: RULES_REVISION, rules, players });
    const play = (move, expectedVersion?) => book.play(move, { madeAt: 0, expectedVersion });
    return {
      book,
      play,
      miss: (table, version?) => play({ kind: "ROLL", dice: [4, 5, 6], table }, version),
      win: (table, player) =>
        play({ kind: "TABLE_TOTALS", table, scores: [{ player, won: true }] }),
      undo: (table?) => play({ kind: "UNDO", table }).verdict.undid,
    };
  }

  test("keeps a version for each table from the moment there are two", () => {
    const { book, play, miss, undo } = night(4);
    play({ kind: "JOIN", player: Eve });
    expect(book.snapshot.tableVersions).toEqual([1, 1]);
    expect(refusal(() => miss(1, 0))).toContain("STALE_VERSION");
    miss(2, 1);
    miss(1, 1);
    expect([undo(2), undo(1), undo()]).toEqual([2, 3, 1]);
    expect([book.board().tableCount, book.snapshot.tableVersions]).toEqual([1, [6, 6]]);
    miss(undefined, 6);
    expect(undo()).toBe(7);
  });

  test("leaves a table's version alone when another opens without its players", () => {
    const { book, play } = night(16);
    play({ kind: "JOIN", player: 16 });
    expect(book.snapshot.tableVersions).toEqual([0, 0, 1, 1, 1]);
  });

  test("lets a table that has closed take back the move that ended its round", () => {
    const { book, play, win, undo } = night(5);
    win(1, Ann);
    play({ kind: "LEAVE", player: Bea });
    win(2, Dot);
    expect(book.board().tableCount).toBe(1);
    expect(undo(2)).toBe(3);
    expect(book.board()).toMatchObject({ tableCount: 2, roundsPlayed: 0 });
  });

  test("refuses an undo that would move players under a table that has rolled", () => {
    const opened = night(8);
    opened.play({ kind: "JOIN", player: Ivy });
    opened.miss(1);
    expect(refusal(() => opened.undo())).toContain("Move 1 cannot be undone while move 2");

    const waited = night(8);
    waited.miss(1);
    waited.play({ kind: "JOIN", player: Ivy });
    waited.miss(2);
    expect(refusal(() => waited.undo(1))).toContain("Move 1 cannot be undone while move 3");
  });

  test("takes back cards before anything that they cover", () => {
    const { book, play, miss, undo } = night(8);
    miss(2);
    const before = book.board();
    play({ kind: "BUNCO_CARDS", cards: [{ player: Hal, wins: 1 }], acceptDiscrepancy: true });
    expect(refusal(() => undo(2))).toContain("while move 2 stands");
    undo();
    expect(book.board()).toEqual(before);
  });
});

describe("cards that finish a night begun live", () => {
  // Ann has won two rounds with Buncos, and the third is under way.
  const begun = () => club(4, { sets: 1 }).roll("111", "222").roll("113");
  const cardsOf = (...wins) => wins.map((won) => ({ wins: won, losses: 6 - won }));

  test("are the whole night's figures, and leave the sheet and its dice standing", () => {
    const game = begun().cards(cardsOf(5, 1, 3, 3));
    expect(game.sheet).toHaveLength(2);
    expect(game.ranks).toEqual([1, 4, 2, 2]);
    expect(game.results[Ann]).toMatchObject({ roundsWon: 5, roundsLost: 1, rolls: 2, hits: 2 });
    expect(game.results[Ann]).not.toHaveProperty("buncos");
    expect(game.state.firstBunco).toEqual({ round: 1, players: [Ann] });
    expect(game.state.lastBunco).toBeNull();
    expect(game.cards(cardsOf(2, 4, 3, 3)).ranks).toEqual([4, 1, 2, 2]);
  });

  test("may not show less than the sheet does", () => {
    expect(refusal(() => begun().cards(cardsOf(1, 5, 3, 3)))).toContain(
      "Ann has 1 W, but 2 on the sheet",
    );
  });

  test("allow for who came and went, and a leaver without a card keeps her marks", () => {
    const game = club(4, { sets: 1 }).won(Ann).roll("345").join(Eve).leave(Bea).join(Fay);
    const [whole, late, later] = [6, 5, 4].map((rounds) => (wins) => ({
      wins,
      losses: rounds - wins,
    }));
    game.play({
      kind: "BUNCO_CARDS",
      cards: [
        { player: Ann, ...whole(5) },
        { player: Cat, ...whole(3) },
        { player: Dot, ...whole(2) },
        { player: Eve, ...late(2) },
        { player: Fay, ...later(2) },
      ],
    });
    expect(game.results[Bea]).toMatchObject({ roundsWon: 0, roundsLost: 1 });
  });

  const enter = (game, wins) => {
    const cards = Object.entries(wins).map(([player, wins]) => ({ player: Number(player), wins }));
    return refusal(() => game.play({ kind: "BUNCO_CARDS", cards }));
  };

  test("do not owe the W that a leaver won in the unfinished round", () => {
    const game = club(8, { sets: 1, rotation: "NONE" });
    for (let round = 1; round < 6; round++) game.won(Ann, Eve);
    game.won(Eve).leave(Eve);
    const others = { [Bea]: 2, [Cat]: 2, [Dot]: 2, [Fay]: 2, [Gia]: 2, [Hal]: 2 };
    expect(enter(game, { [Ann]: 5, ...others })).toContain("they hold 17 W, but 6 rounds give 18");
    expect(enter(game, { [Ann]: 6, ...others })).toBe("not refused");
  });

  test("allow for a side that wins by a forfeit", () => {
    const game = club(5, { sets: 1, rotation: "NONE", fixedTables: true }).leave(Eve);
    const others = { [Bea]: 3, [Cat]: 3, [Dot]: 6 };
    expect(enter(game, { [Ann]: 6, ...others, [Bea]: 4 })).toContain("give 12 to 18 W");
    expect(enter(game, { [Ann]: 6, ...others })).toBe("not refused");
  });
});
