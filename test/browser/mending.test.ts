import { expect, test } from "@jest/globals";
import { useRollbook } from "../support/rollbook.ts";
import { describeInBrowser } from "./browser.ts";

const EIGHT = "Ann Bea Cat Dot Eve Flo Gil Hal";
const POINTS = "Points banked, or 0 for a farkle";

describeInBrowser("mending a game on the page", (open) => {
  const rollbook = useRollbook();

  async function phoneAt(league, path, options?) {
    return (await (await open(options)).join(league)).visit(path);
  }

  /** A round's marks, such as "Ann W 21 1B". */
  async function marksIn(game, phone, round = 1) {
    await phone.settled();
    const { rounds } = await game.query(
      "... on BuncoGame { rounds { marks { player { name } result points buncos } } }",
    );
    return rounds[round - 1].marks
      .map(({ player, result, points, buncos }) =>
        [player.name, result, points ?? "?", ...(buncos ? [`${buncos}B`] : [])].join(" "),
      )
      .join(", ");
  }

  async function holderOf(game, phone) {
    await phone.settled();
    return (await game.query("... on BuncoGame { fuzzyDieHolder { name } }")).fuzzyDieHolder?.name;
  }

  async function totalsIn(game, phone) {
    await phone.settled();
    return (await game.get()).scorecards.map(({ total }) => total);
  }

  function correct(phone, cell) {
    return phone.page.getByRole("button", { name: `Correct ${cell}` }).click();
  }

  test("Totals starts from the dice that were tapped, and keeps their Buncos and minis", async () => {
    const league = await rollbook.league(EIGHT);
    const game = await league.bunco({ rules: { preset: "CLUB" } });
    await game.roll("112 234 123", { table: 1 });
    await game.roll("111 444 234 125", { table: 2 });
    const phone = await phoneAt(league, `games/${game.id}`);
    await phone.tap("Totals", "Finish the round");
    await phone.sees("Tap who won");
    expect(await phone.field("Ann: Points").inputValue()).toBe("2");
    await phone.field("Ann and Cat").check();
    await phone.tap("Finish the round");
    await phone.sees("Ann and Cat won round 1.");
    await phone.field("Table 2").check();
    await phone.tap("Totals");
    await phone.fill({ "Eve: Points": 29 });
    expect(await phone.field("Eve: Minis").inputValue()).toBe("1");
    await phone.tap("Finish the round");
    expect(await marksIn(game, phone)).toBe(
      "Ann W ?, Bea L 1, Cat W ?, Dot L 1, Eve W 29 1B, Flo L 1, Gil W 29, Hal L 1",
    );
    expect(await holderOf(game, phone)).toBe("Eve");
  });

  test("a single table keeps one winner, who has the winner's points", async () => {
    const league = await rollbook.league("Ann Bea Cat Dot");
    const game = await league.bunco();
    await game.roll("123 234 112 234 111");
    const phone = await phoneAt(league, `games/${game.id}/sheet`);
    await correct(phone, "round 1 for Ann");
    await phone.field("Won").check();
    await phone.tap("Correct the sheet");
    expect(await marksIn(game, phone)).toBe("Ann W 21, Bea L 2, Cat L 1 1B, Dot L 0");

    await correct(phone, "round 1 for Ann");
    await phone.field("Lost").check();
    await phone.choose("Who won", "Dot");
    await phone.fill({ Points: 30 });
    await phone.tap("Correct the sheet");
    await phone.sees("Ann cannot have lost with more points than Dot.");
    await phone.fill({ Points: 3 });
    await phone.tap("Correct the sheet");
    expect(await marksIn(game, phone)).toBe("Ann L 3, Bea L 2, Cat L 1 1B, Dot W 21");

    await correct(phone, "round 1 for Dot");
    await phone.field("Did not play").check();
    await phone.tap("Correct the sheet");
    expect(await marksIn(game, phone)).toBe("Ann W 21, Bea L 2, Cat L 1 1B");
    await correct(phone, "round 1 for Dot");
    await phone.field("Won").check();
    await phone.fill({ "Ann lost with": 3 });
    await phone.tap("Correct the sheet");
    expect(await marksIn(game, phone)).toBe("Ann L 3, Bea L 2, Cat L 1 1B, Dot W 21");
  });

  test("partners win together, and a trade of seats leaves each result at its table", async () => {
    const league = await rollbook.league(EIGHT);
    const game = await league.bunco({
      rules: { preset: "CLUB", fuzzyDiePassesOn: "CHOSEN_FACES" },
    });
    await game.roll("125", { table: 2 });
    await game.roll("111", { table: 1 });
    await game.move("closeTable", { table: 2 });
    const phone = await phoneAt(league, `games/${game.id}/sheet`);
    await correct(phone, "round 1 for Bea");
    await phone.field("Won").check();
    await phone.tap("Correct the sheet");
    await phone.settled();
    await correct(phone, "round 1 for Dot");
    await phone.choose("Where she sat", "Table 2, seat 2: trade with Flo");
    await phone.tap("Correct the sheet");
    expect(await marksIn(game, phone)).toBe(
      "Ann L 0 1B, Bea W 21, Cat L 0, Flo W 21, Eve W 1, Dot L 0, Gil W 1, Hal L 0",
    );
    await phone.follow("More");
    await phone.unfold("Undo the last correction or change");
    await phone.tap("Undo");
    expect(await marksIn(game, phone)).toMatch("Cat L 0, Dot W 21");
  });

  test("it asks who holds the fuzzy die when that is unknown, or her Bunco is taken away", async () => {
    const league = await rollbook.league("Ann Bea Cat Dot");
    const game = await league.bunco({ rules: { preset: "CLUB" } });
    const phone = await phoneAt(league, `games/${game.id}`);
    await phone.tap("Totals");
    await phone.field("Ann and Cat").check();
    await phone.fill({ "Ann: Buncos": 1, "Bea: Buncos": 1 });
    await phone.tap("Finish the round", "Say who");
    await phone.choose("Who has the fuzzy die", "Bea");
    await phone.tap("She has it");
    expect(await holderOf(game, phone)).toBe("Bea");

    await phone.follow("Sheet");
    await correct(phone, "round 1 for Bea");
    await phone.fill({ Buncos: 0 });
    await phone.tap("Correct the sheet", "She has it");
    expect(await holderOf(game, phone)).toBe("Ann");
  });

  test("Bunco cards are corrected and redated, and what was unknown stays unknown", async () => {
    const league = await rollbook.league("Ann Bea", "Pacific/Auckland");
    const { game } = await league.mutate(
      "recordBuncoGame",
      {
        leagueId: league.id,
        playedOn: "2026-03-03",
        cards: [
          { playerId: league.ids.Ann, wins: 4, points: 99, holdsFuzzyDie: true },
          { playerId: league.ids.Bea, wins: 2, buncos: 0 },
        ],
      },
      "game { id }",
    );
    const phone = await phoneAt(league, `games/${game.id}/sheet`, { timezoneId: "America/Denver" });
    await phone.tap("Correct the cards");
    await phone.fill({ "Bea: Wins": 7 });
    await phone.tap("Save the cards");
    await phone.sees("Bea has 7 W in 6 rounds");
    await phone.field("Record the cards as they are, though they don't add up").check();
    await phone.tap("Save the cards");
    await phone.sees("Bea wins!");
    await phone.follow("More");
    await phone.unfold("Change the date");
    await phone.fill({ "Played on": "2026-03-10" });
    await phone.tap("Save the date");
    await phone.settled();
    const stored = await league
      .game(game.id)
      .query(
        "playedAt scorebook { snapshot } ... on BuncoGame { scorecards { wins points unknown } }",
      );
    expect(stored).toMatchObject({
      playedAt: "2026-03-09T23:00:00.000Z",
      scorebook: { snapshot: { playedOn: "2026-03-10" } },
      scorecards: [
        { wins: 5, points: 99, unknown: ["LOSSES", "BUNCOS"] },
        { wins: 7, points: null, unknown: ["LOSSES"] },
      ],
    });
  });

  test("a time is the league's even as the device's clocks change, and its year has four digits", async () => {
    const league = await rollbook.league("Ann Bea", "Europe/London");
    const game = await league.bunco();
    const phone = await phoneAt(league, `games/${game.id}/more`, { timezoneId: "Europe/Berlin" });
    await phone.unfold("Change the date");
    await phone.fill({ "Played at": "20255-10-26T02:30" });
    expect(await phone.field("Played at").evaluate((field) => field.checkValidity())).toBe(false);
    await phone.fill({ "Played at": "2025-10-26T02:30" });
    await phone.tap("Save the date");
    await phone.sees("Done.");
    await phone.settled();
    expect((await game.get()).playedAt).toBe("2025-10-26T02:30:00.000Z");
  });

  test("cards that were left open keep the points that another device has added", async () => {
    const league = await rollbook.league();
    const cards = [
      { playerId: league.ids.Ann, wins: 4 },
      { playerId: league.ids.Bea, wins: 2 },
    ];
    const { game } = await league.post(`${league.path}/bunco-cards`, {
      playedOn: "2026-03-03",
      cards,
    });
    const phone = await phoneAt(league, `games/${game.id}/sheet`);
    const laptop = await phoneAt(league, `games/${game.id}/sheet`);
    await phone.tap("Correct the cards");
    await phone.fill({ "Ann: Buncos": 1 });
    await laptop.tap("Correct the cards", "Add points");
    await laptop.fill({ "Ann: Points": 120 });
    await laptop.tap("Save the cards");
    await phone.field("Ann: Points").waitFor();
    await phone.tap("Save the cards");
    await phone.settled();
    const { scorecards } = await league
      .game(game.id)
      .query("... on BuncoGame { scorecards { buncos points } }");
    expect(scorecards[0]).toEqual({ buncos: 1, points: 120 });
  });

  test("half-typed cards forget an erased name, and let go of a merged player", async () => {
    const league = await rollbook.league("Ann Bea Annie");
    const phone = await phoneAt(league, "cards");
    await phone.field("Farkle").check();
    await phone.tap("Bea", "Annie");
    await phone.fill({ "Annie: Total": 4300, "Bea: Total": 10_250 });
    await league.mutate("mergePlayers", { id: league.ids.Ann, duplicateId: league.ids.Annie });
    const { player } = await league.mutate(
      "erasePlayer",
      { id: league.ids.Bea },
      "player { name }",
    );
    await phone.page.reload();
    await phone.sees("The league no longer has Annie.");
    expect(await phone.field(`${player.name}: Total`).inputValue()).toBe("10250");
    expect(await phone.page.evaluate("Object.values(localStorage).join()")).not.toContain('"Bea"');
    await phone.tap("2 Annie", "Ann");
    await phone.fill({ "Ann: Total": 4300 });
    await phone.tap("Record the game");
    await phone.sees(`${player.name} wins!`);
  });

  test("half-typed cards outlast Back and a reload, and go once they are recorded", async () => {
    const league = await rollbook.league();
    const phone = await phoneAt(league, "");
    await phone.follow("Enter a game from paper cards");
    await phone.field("Farkle").check();
    await phone.tap("Everyone");
    await phone.fill({ "Played on": "2026-03-03", "Ann: Total": 4300 });
    await phone.page.goBack();
    await phone.follow("Enter a game from paper cards");
    await phone.fill({ "Bea: Total": 10_250 });
    await phone.page.reload();
    await phone.tap("Record the game");
    await phone.sees("Farkle, Mar 3, 2026");

    await phone.tap("Correct the cards");
    await phone.fill({ "Ann: Total": 14_300 });
    await phone.tap("Save the cards");
    await phone.sees("Ann wins!");
    expect(await phone.texts(".sheet td.total")).toEqual(["14,300", "10,250"]);
    await (await phone.visit("cards")).button("Ann").waitFor();
    expect(await phone.button("Record the game").count()).toBe(0);
  });

  test("the cards of 16 players are taken as a club night's", async () => {
    const league = await rollbook.league(`${EIGHT} Ivy Jo Kim Liz Meg Nan Ola Pat`);
    const phone = await phoneAt(league, "cards");
    await phone.tap("Everyone");
    for (const name of Object.keys(league.ids)) await phone.fill({ [`${name}: Wins`]: 12 });
    await phone.tap("Record the game");
    await phone.button("Correct the cards").waitFor();
  });

  test("it asks before recording cards twice, in the future, or with 55 Buncos", async () => {
    const league = await rollbook.league();
    const phone = await phoneAt(league, "cards");
    const cards = { "Played on": "2026-03-03", "Ann: Wins": 4, "Bea: Wins": 2 };
    const record = () => phone.tap("Record the game");
    await phone.tap("Everyone");
    await phone.fill(cards);
    await record();
    await phone.sees("Ann wins!");
    await (await phone.visit("cards")).tap("Everyone");
    await phone.fill(cards);
    expect(await phone.declines(record)).toMatch("Bunco on Mar 3, 2026 is already recorded");
    await phone.fill({ "Played on": "2062-03-03" });
    expect(await phone.declines(record)).toMatch("Mar 3, 2062 is in the future");
    await phone.fill({ "Played on": "2026-03-04", "Bea: Buncos": 55 });
    expect(await phone.declines(record)).toMatch("55 Buncos for Bea");
    expect((await league.get(`${league.path}/games`)).nodes).toHaveLength(1);
  });

  test("it asks before a turn of 555, a future date, and a leaver who ends the game", async () => {
    const league = await rollbook.league();
    const game = await league.farkle({ firstPlayerId: league.ids.Ann });
    const phone = await phoneAt(league, `games/${game.id}`);
    await phone.tap("Total");
    await phone.fill({ [POINTS]: 555 });
    expect(await phone.declines(() => phone.tap("Record the turn"))).toMatch("cannot make 555");
    await phone.tap("Record the turn");
    await phone.follow("More");
    await phone.unfold("Change the date");
    await phone.fill({ "Played at": "2062-03-03T19:30" });
    expect(await phone.declines(() => phone.tap("Save the date"))).toMatch("in the future");
    await phone.unfold("Let someone leave");
    await phone.choose("Who is leaving", "Ann");
    expect(await phone.declines(() => phone.tap("She has left"))).toMatch("over, and won by Bea");
    expect(await totalsIn(game, phone)).toEqual([555, 0]);
    expect((await game.query("version")).version).toBe(1);
  });

  test("it asks before 55 Buncos in a round, and a leaver who forfeits a table", async () => {
    const league = await rollbook.league("Ann Bea Cat Dot Eve Flo Gil");
    const game = await league.bunco({ rules: { preset: "CLUB" } });
    // Until the round has begun, the seats are mended and nobody forfeits.
    await game.roll("236", { table: 1 });
    const phone = await phoneAt(league, `games/${game.id}`);
    await phone.tap("Totals");
    await phone.fill({ "Ann: Points": 21, "Ann: Buncos": 55 });
    expect(await phone.declines(() => phone.tap("Finish the round"))).toMatch("55 Buncos for Ann");
    await phone.tap("Close");
    await phone.follow("More");
    await phone.unfold("Let someone leave");
    await phone.choose("Who is leaving", "Flo");
    expect(await phone.declines(() => phone.tap("She has left"))).toMatch("forfeits this round");
    expect((await game.query("version")).version).toBe(1);
  });

  test.each([
    ["ONE_TURN_EACH", "55523:555", [1000, 500], "Ann rolls 5", true],
    ["NONE", "", [1000, 0], "Bea rolls 5", false],
  ])(
    "a game plays on when its winner is corrected to under the target, with final round %s",
    async (finalRound, lastTurn, totals, next, isOffline) => {
      const league = await rollbook.league();
      const game = await league.farkle({ firstPlayerId: league.ids.Ann, rules: { finalRound } });
      await game.move("enterTurnTotal", { points: 10_000 });
      if (lastTurn) {
        await game.roll(lastTurn);
        await game.move("bankTurn");
      }
      await game.move("correctDate", { playedAt: "2026-03-03T19:30:00.000Z" });
      const phone = await phoneAt(league, `games/${game.id}/sheet`);
      await correct(phone, "Ann, turn 1");
      await phone.setOffline(isOffline);
      await phone.fill({ [POINTS]: 1000 });
      await phone.tap("Correct the sheet", "Play on");
      await phone.follow("Score");
      await phone.sees(next);
      await phone.setOffline(false);
      expect(await totalsIn(game, phone)).toEqual(totals);
      expect((await game.get()).playedAt).toBe("2026-03-03T19:30:00.000Z");
    },
  );
});
