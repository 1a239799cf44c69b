// With SCREENSHOTS=folder, this also saves the views and the printed awards.
import { beforeAll, expect, test } from "@jest/globals";
import axe from "axe-core";
import { useRollbook } from "../support/rollbook.ts";
import { describeInBrowser } from "./browser.ts";

const { SCREENSHOTS } = process.env;

describeInBrowser("a club's year on the page", (open) => {
  const rollbook = useRollbook();
  let club: Awaited<ReturnType<typeof clubWithAYear>>;
  beforeAll(async () => {
    club = await clubWithAYear();
  });

  /** In 2025 Ann and Bea win two nights each, and Bea has more Ws. Dot wins the one night of 2024. */
  async function clubWithAYear() {
    const league = await rollbook.league("Ann Bea Cat Dot");
    const prizes = [
      { kind: "WINNER", percent: 80 },
      { kind: "HOUSE", percent: 20 },
    ];
    await league.mutate("updateLeague", {
      leagueId: league.id,
      isPublic: true,
      prizePlan: { buyInCents: 500, prizes },
    });
    const days = { startsOn: "2025-01-01", endsOn: "2025-12-31" };
    await league.post(`${league.path}/seasons`, { name: "2025", ...days });
    for (const [playedOn, wins] of Object.entries({
      "2024-12-01": { Ann: 0, Dot: 6 },
      "2025-01-07": { Ann: 3, Bea: 2, Cat: 1 },
      "2025-02-04": { Ann: 1, Bea: 4, Cat: 1 },
      "2025-03-04": { Ann: 3, Bea: 2, Cat: 1 },
      "2025-04-01": { Ann: 0, Bea: 5, Cat: 1, Dot: 0 },
    })) {
      const cards = Object.entries(wins).map(([name, count]) => ({
        playerId: league.ids[name],
        wins: count,
        losses: 6 - count,
      }));
      const rules = { fuzzyDieEarnsWin: false };
      await league.mutate("recordBuncoGame", { leagueId: league.id, playedOn, rules, cards });
    }
    return league;
  }

  async function standingsOf(league) {
    const phone = await (await (await open()).join(league)).visit("standings");
    await phone.choose("Season", "2025");
    await phone.sees("Records for one game · 2025");
    await phone.sees("Ranked by");
    return phone;
  }

  async function expectReadable({ page }, name) {
    await page.locator("[aria-busy]").first().waitFor({ state: "detached" });
    if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${name}.png`, fullPage: true });
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate("axe.run({ preload: false })");
    expect(violations).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth - innerWidth")).toBe(0);
  }

  async function pagesPrinted({ page }, name) {
    const path = SCREENSHOTS && `${SCREENSHOTS}/${name}.pdf`;
    const pdf = await page.pdf({ preferCSSPageSize: true, path });
    return pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length;
  }

  test("standings say how they rank, by the league's order or any figure", async () => {
    const phone = await standingsOf(club);
    await phone.sees("Ranked by games won, then rounds won, then Buncos.");
    expect(await phone.texts("tbody th")).toEqual(["1 Bea", "2 Ann", "3 Cat", "4 Dot"]);
    expect(await phone.texts(".records a")).toEqual(["Bea Most rounds won, Apr 1, 2025 5"]);
    await expectReadable(phone, "season-standings");
    await phone.choose("Rank by", "Rounds lost");
    await phone.sees("Ranked by rounds lost, then games won,");
    expect(await phone.texts("tbody th")).toEqual(["1 Cat", "2 Ann", "3 Bea", "4 Dot"]);
    await phone.choose("Season", "All time");
    await phone.sees("Most rounds won, Dec 1, 2024");
  });

  test("standings open on the game that the league played last", async () => {
    const league = await rollbook.league("Ann Bea");
    const cards = league.idsOf().map((playerId, seat) => ({ playerId, total: 10_000 * seat }));
    await league.mutate("recordFarkleGame", { leagueId: league.id, playedOn: "2025-03-04", cards });
    const phone = await (await (await open()).join(league)).visit("standings");
    await phone.sees("Ranked by");
    expect(await phone.texts("tbody th")).toEqual(["1 Bea", "2 Ann"]);
  });

  test("Setup saves the order and the minimum, which a reader can lift", async () => {
    const league = await clubWithAYear();
    const phone = await (await standingsOf(league)).visit("settings");
    await phone.unfold("Bunco ranking");
    await phone.choose("Rank by", "Games played");
    await phone.choose("Second tie-break", "None");
    await phone.choose("First tie-break", "Rounds lost");
    await phone.fill({ "Games needed for a rank": 2 });
    await phone.tap("Save the Bunco ranking");
    await phone.sees("Saved.");
    await phone.follow("Standings");
    await phone.sees("Ranked by games played, then rounds lost. A rank needs 2 games.");
    expect(await phone.texts("tbody th")).toEqual(["1 Cat", "2 Ann", "3 Bea", "– Dot"]);
    await phone.unfold("Who counts");
    await phone.fill({ "Games needed for a rank": 0 });
    await phone.page.getByRole("rowheader", { name: "4 Dot" }).waitFor();
  });

  test("the year-end view names the champion, accounts for the money, and prints on a page", async () => {
    const phone = await standingsOf(club);
    await phone.follow("Year-end awards");
    await phone.sees("Of 65.00: 52.00 to players and 13.00 to the house or a charity.");
    await expectReadable(phone, "year-end");
    expect(await phone.texts(".champion")).toEqual(["Champion Bea"]);
    expect(await phone.texts(".awards > div")).toContain("Best attendance: 4 Ann, Bea, and Cat");
    expect(await phone.texts(".winnings > div")).toEqual([
      "Bea 2 prizes 28.00",
      "Ann 2 prizes 24.00",
    ]);
    expect(await pagesPrinted(phone, "year-end")).toBe(1);

    const visitor = await open();
    await visitor.page.goto(phone.page.url());
    await visitor.sees("Champion");
    await visitor.sees("Ranked by the league's own order.");
    expect(await visitor.page.getByText("Winnings").count()).toBe(0);
  });

  test("a club of 12 in which nobody missed a night still prints on a page", async () => {
    const league = await rollbook.league("");
    const names = ["Margaret", "Elizabeth", "Patricia"].flatMap((first) =>
      ["Thompson", "Rodriguez", "Williams", "Anderson"].map((last) => `${first} ${last}`),
    );
    const { players } = await league.post(`${league.path}/players`, { names });
    const prizes = [{ kind: "HALF_AND_HALF", percent: 100 }];
    await league.mutate("updateLeague", {
      leagueId: league.id,
      prizePlan: { buyInCents: 500, prizes },
    });
    const cards = players.map(({ id }, seat) => {
      const wins = [8, 4][seat] ?? 6;
      const [buncos, minis] = [Number(seat === 2), Number(seat === 3)];
      return { playerId: id, wins, losses: 12 - wins, buncos, minis, points: 200 + seat };
    });
    const rules = { preset: "CLUB", sets: 2, fuzzyDieEarnsWin: false };
    const night = { leagueId: league.id, playedOn: "2025-01-07", rules, cards };
    await league.mutate("recordBuncoGame", night);
    const phone = await (await (await open()).join(league)).visit("standings/awards");
    for (const text of ["Best attendance", "Records for", "Ranked by", "to players"]) {
      await phone.sees(text);
    }
    expect(await pagesPrinted(phone, "club-of-12")).toBe(1);
  });

  test("a player's page follows the season, with her chart and her winnings", async () => {
    const phone = await standingsOf(club);
    const chart = (name) => phone.page.getByRole("img", { name }).waitFor();
    await phone.follow("Ann");
    await chart("Place in each game from Jan 7, 2025 to Apr 1, 2025: 1, 2, 1, 3");
    await phone.sees("24.00");
    await expectReadable(phone, "player-season");
    expect(await phone.texts(".rows a")).toHaveLength(4);
    await phone.choose("Game by game", "Rounds won");
    await chart(/^Rounds won in each game .*: 3, 1, 3, 0$/);
    await phone.choose("Season", "All time");
    await chart("from Dec 1, 2024");
    await phone.sees("Games · All time");
  });
});
