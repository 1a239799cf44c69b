import { describe, expect, test } from "@jest/globals";
import { logOf, sendTurns, totalsOf } from "../browser/tables.ts";
import { useRollbook } from "../support/rollbook.ts";
import { exportPages, importPages } from "../transfer/support.ts";
import { Phone } from "./phone.ts";

const rollbook = useRollbook();

function playTurns({ session }, ...turns) {
  for (const points of turns) session.play({ kind: "TURN_TOTAL", points });
}

/** The server takes the phone's next request, and the answer is lost. */
async function loseAnswer(phone) {
  await phone.step();
  await phone.step(true);
}

/** Sends the queue again before any poll has brought the game. */
function retry(phone) {
  void phone.session.send();
  return phone.catchUp();
}

describe("a player is merged into another while a phone is offline", () => {
  async function start() {
    const league = await rollbook.league("Ann Bea Beatrice Cat Cathy");
    const game = await league.farkle({
      playerIds: league.idsOf("Ann Bea"),
      firstPlayerId: league.ids.Ann,
    });
    const phone = await new Phone(league, game.id).open().catchUp();
    const merge = (duplicate = "Bea", kept = "Beatrice") =>
      league.mutate("mergePlayers", { id: league.ids[kept], duplicateId: league.ids[duplicate] });
    return { league, game, phone, merge };
  }

  test("her unsent moves count for the entry that is kept", async () => {
    const { game, phone, merge } = await start();
    playTurns(phone, 500, 600, 700);
    await merge();
    await phone.catchUp();
    expect([phone.outbox, await totalsOf(game)]).toEqual([[], "Ann 1200, Beatrice 600"]);
  });

  test("a move of hers whose answer was lost counts once, and the game still opens", async () => {
    const { game, phone, merge } = await start();
    await sendTurns(game, 500);
    await phone.catchUp();
    playTurns(phone, 600);
    await loseAnswer(phone);
    await merge();
    await retry(phone);
    expect([phone.outbox, await logOf(game)]).toEqual([[], "500 600"]);
    expect(phone.open().session.projection).toMatchObject({
      names: ["Ann", "Beatrice"],
      lines: [{ player: 0 }, { player: 1 }],
    });
  });

  test("a move of hers that another device entered too counts once", async () => {
    const { game, phone, merge } = await start();
    playTurns(phone, 500, 600, 700);
    await sendTurns(game, 500, 600);
    await merge();
    await phone.catchUp();
    expect([phone.outbox, await logOf(game)]).toEqual([[], "500 600 700"]);
  });

  test("her moves that were set aside can be played", async () => {
    const { game, phone, merge } = await start();
    playTurns(phone, 500, 600);
    await sendTurns(game, 550);
    await phone.catchUp();
    await merge();
    await phone.catchUp();
    phone.session.setAside.replaceTheirs();
    await phone.catchUp();
    expect([phone.outbox, await totalsOf(game)]).toEqual([[], "Ann 500, Beatrice 600"]);
  });

  test("her move that was taken back can be put back", async () => {
    const { game, phone, merge } = await start();
    playTurns(phone, 500, 600);
    const { undo } = phone.session;
    undo.takeBack(undo.next());
    await phone.catchUp();
    await merge();
    await phone.catchUp();
    undo.putBack(undo.lastTakenBack());
    await phone.catchUp();
    expect([phone.outbox, await totalsOf(game)]).toEqual([[], "Ann 500, Beatrice 600"]);
  });

  test("a latecomer whose seating had no answer is seated once", async () => {
    const { league, game, phone, merge } = await start();
    phone.session.play({ kind: "JOIN", player: 2 }, { id: league.ids.Cat, name: "Cat" });
    await loseAnswer(phone);
    await merge("Cat", "Cathy");
    await retry(phone);
    playTurns(phone.open(), 500, 600, 700);
    await phone.catchUp();
    expect([phone.outbox, await totalsOf(game)]).toEqual([[], "Ann 500, Bea 600, Cathy 700"]);
  });
});

describe("a league is restored to before the turns that a phone has seen", () => {
  async function start() {
    const league = await rollbook.league();
    const game = await league.farkle({ firstPlayerId: league.ids.Ann });
    await sendTurns(game, 500);
    const pages = await exportPages(league);
    await sendTurns(game, 600, 700);
    const phone = await new Phone(league, game.id).open().catchUp();
    await league.mutate("deleteLeague", { leagueId: league.id, name: "Tuesdays" });
    league.key = (await importPages(rollbook, pages)).key;
    return { game, phone };
  }

  const shownOn = ({ session }) => session.projection.played.map(({ move }) => move.points);

  test("the phone goes back with it, and can score again", async () => {
    const { game, phone } = await start();
    playTurns(phone, 800);
    await phone.open().catchUp();
    expect(shownOn(phone)).toEqual([500]);
    expect(phone.session.setAside.left.map(({ words }) => words)).toEqual(["Bea banked 800"]);
    playTurns(phone, 650);
    await phone.catchUp();
    expect([shownOn(phone.open()), await logOf(game)]).toEqual([[500, 650], "500 650"]);
  });

  test.each([2, 9])("the phone has the %i turns that were played since", async (count) => {
    const { game, phone } = await start();
    const turns = Array(count).fill(550);
    await sendTurns(game, ...turns);
    await phone.open().catchUp();
    expect(shownOn(phone)).toEqual([500, ...turns]);
    expect(shownOn(phone.open())).toEqual([500, ...turns]);
  });
});

describe("two phones enter the same move, and leave out whose it is or where", () => {
  async function atTheClub() {
    const league = await rollbook.league("Ann Bea Cat Dot Eve Flo Gil Hal");
    const game = await league.bunco({ rules: { preset: "CLUB" } });
    await game.roll("114", { table: 1 });
    const phones = [new Phone(league, game.id).open(), new Phone(league, game.id).open()];
    for (const phone of phones) await phone.catchUp();
    return { game, phones };
  }

  test("a roll that replaces another counts once", async () => {
    const { game, phones } = await atTheClub();
    for (const { session } of phones) {
      session.undo.replace([session.undo.next(1)], [{ kind: "ROLL", table: 1, dice: [1, 1, 5] }]);
    }
    const words = phones[0].outbox.map((own) => own.words);
    for (const phone of phones) await phone.catchUp();
    expect([phones[1].outbox, await logOf(game)]).toEqual([[], "114 UNDO 115"]);
    expect(words[1]).toMatch(/^(?!Nobody)\w+ rolled 1-1-5$/);
  });

  test("a table's totals count once", async () => {
    const { game, phones } = await atTheClub();
    for (const { session } of phones) {
      const { seats } = session.projection.book.board().tables[0];
      const scores = seats.map(({ player }, seat) => ({ player, points: seat % 2 ? 5 : 21 }));
      session.play({ kind: "TABLE_TOTALS", table: 1, scores });
    }
    const words = phones[0].outbox.map((own) => own.words);
    for (const phone of phones) await phone.catchUp();
    expect([phones[1].outbox, await logOf(game)]).toEqual([[], "114 TABLE_TOTALS"]);
    expect(words).toEqual(["Entered table 1's totals for round 1"]);
  });
});
