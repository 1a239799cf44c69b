import { expect, test } from "@jest/globals";
import { useRollbook } from "../support/rollbook.ts";
import { describeInBrowser, LAN_HOST } from "./browser.ts";

/** The questions that the page asks from now on. Each is answered with OK. */
function questionsOn({ page }) {
  const questions = [];
  page.on("dialog", (question) => questions.push(question.message()));
  return questions;
}

describeInBrowser("the league's views", (open) => {
  const rollbook = useRollbook();

  const phoneAt = async (key, path) => (await (await open()).join(key)).visit(path);
  const gameOn = ({ page }, league) => league.game(page.url().split("/games/")[1].slice(0, 36));

  test.each([
    [12, "SINGLE_TABLE", "SINGLE_TABLE"],
    [13, "SINGLE_TABLE", "CLUB"],
    [4, "CLUB", "CLUB"],
    [3, "CLUB", "SINGLE_TABLE"],
  ])("%i players under the house rules of %s play by %s", async (length, house, preset) => {
    const league = await rollbook.league(Array.from({ length }, (_, n) => `P${n}`).join(" "));
    await league.mutate("updateLeague", { leagueId: league.id, buncoRules: { preset: house } });
    const phone = await phoneAt(league, "new/bunco");
    await phone.tap("Everyone");
    await phone.sees(preset === "CLUB" ? "Tables of four" : "each for herself");
    await phone.tap("Start the game");
    await phone.settled();
    expect((await gameOn(phone, league).get()).rules.preset).toBe(preset);
  });

  test("the fuzzy die's faces are asked for, and never chosen silently", async () => {
    const league = await rollbook.league();
    const phone = await phoneAt(league, "new/bunco");
    const questions = questionsOn(phone);
    await phone.tap("Everyone");
    await phone.choose("Die 1", "4");
    await phone.tap("Start the game");
    await phone.sees("Choose all three faces");
    await phone.choose("Die 2", "4");
    await phone.choose("Die 3", "6");
    await phone.tap("Start the game");
    await phone.settled();
    expect((await gameOn(phone, league).get()).fuzzyDieRoll).toEqual([4, 4, 6]);
    expect(questions).toEqual([]);

    await phone.visit("new/bunco");
    await phone.tap("Everyone", "Start the game");
    await phone.settled();
    expect(questions).toEqual([expect.stringContaining("Play with 1-2-3?")]);
  });

  test("a merge says who is removed, and why two entries cannot be merged", async () => {
    const league = await rollbook.league();
    await league.buncoWonBy("Ann Bea");
    const laptop = await phoneAt(league, `players/${league.ids.Ann}`);
    const questions = questionsOn(laptop);
    await laptop.unfold("Change this player");
    await laptop.choose("A second entry for her", "Bea");
    await laptop.tap("Merge");
    await laptop.sees("Ann and Bea played in the same game");
    expect(questions).toEqual([expect.stringMatching(/^Remove Bea .* her games to Ann/)]);
  });

  test.each([
    ["ORGANIZER", false],
    ["SCOREKEEPER", true],
  ])("a key of the role %s seats an archived player", async (role, staysArchived) => {
    const league = await rollbook.league("Ann Bea Cat");
    await league.mutate("updatePlayer", { id: league.ids.Cat, isArchived: true });
    const phone = await phoneAt(await league.keyFor(role), "new/farkle");
    await phone.tap("Ann");
    await phone.fill({ "New players": "cat, Dot" });
    await phone.tap("Add");
    await phone.button("2 Cat").waitFor();
    await phone.tap("Start the game");
    await phone.settled();
    const { scorecards } = await gameOn(phone, league).get();
    expect(scorecards.map(({ player }) => [player.name, player.isArchived])).toEqual([
      ["Ann", false],
      ["Cat", staysArchived],
      ["Dot", false],
    ]);
  });

  test("a typed name is known whatever its spacing, its spelling of ß and its apostrophe", async () => {
    const league = await rollbook.league("O'Neil");
    await league.post(`${league.path}/players`, { names: ["Ann Lee", "Weiß"] });
    await league.mutate("updatePlayer", { id: league.ids["O'Neil"], isArchived: true });
    const phone = await phoneAt(await league.keyFor("SCOREKEEPER"), "new/farkle");
    await phone.button("Ann Lee").waitFor();
    await phone.fill({ "New players": "O’Neil, Ann  Lee, WEISS" });
    await phone.tap("Add");
    await phone.button("1 O'Neil").waitFor();
    await phone.button("2 Ann Lee").waitFor();
    await phone.button("3 Weiß").waitFor();
  });

  test("a head-to-head record is dropped when its opponent is merged away", async () => {
    const league = await rollbook.league("Ann Annie");
    const laptop = await phoneAt(league, `players/${league.ids.Ann}`);
    await laptop.choose("Against", "Annie");
    await laptop.sees("Ahead");
    await laptop.unfold("Change this player");
    await laptop.choose("A second entry for her", "Annie");
    await laptop.tap("Merge");
    await laptop.sees("Merged.");
    await laptop.page.getByText(/Ahead|no longer there/).waitFor({ state: "detached" });
  });

  test("days and times are the league's, on a device that is a day behind it", async () => {
    const league = await rollbook.league("Ann Bea", "Pacific/Auckland");
    const season = { name: "Autumn", startsOn: "2026-03-01", endsOn: "2026-05-31" };
    await league.mutate("createSeason", { leagueId: league.id, ...season });
    const game = await league.bunco({ playedAt: "2026-02-20T06:30:00Z" });
    const phone = await open({ timezoneId: "America/Denver" });
    // Playwright's own clock replaces `Date` with something that cannot be extended.
    const shift = Date.parse("2026-03-01T02:00:00Z") - Date.now();
    await phone.page.addInitScript(`Date.now = () => new Date().getTime() + ${shift}`);
    const questions = questionsOn(await phone.join(league));

    await phone.visit("standings");
    expect(await phone.field("Season").locator(":checked").textContent()).toBe("Autumn");
    await (await phone.visit("cards")).tap("Everyone");
    expect(await phone.field("Played on").inputValue()).toBe("2026-03-01");
    await phone.fill({ "Ann: Wins": 4, "Bea: Wins": 2 });
    await phone.tap("Record the game");
    await phone.sees("Bunco, Mar 1, 2026");

    await (await phone.visit(`games/${game.id}/more`)).unfold("Change the date");
    expect(await phone.field("Played at").inputValue()).toBe("2026-02-20T19:30");
    await phone.fill({ "Played at": "2026-03-01T14:30" });
    await phone.tap("Save the date");
    await phone.sees("Done.");
    await phone.settled();
    expect((await game.get()).playedAt).toBe("2026-03-01T01:30:00.000Z");
    expect(questions).toEqual([]);
  });

  test("a viewer who is sent the address of a form is not shown it", async () => {
    const league = await rollbook.league();
    const phone = await (await open()).join(await league.keyFor("VIEWER"));
    for (const path of ["new/bunco", "cards", "settings"]) {
      await phone.visit(path);
      await phone.sees("This needs a link that allows it.");
      expect(await phone.page.locator("form").count()).toBe(0);
      await phone.follow("See the games");
    }
  });

  test("a scorekeeper fixes her typo where she made it, or later on that player's page", async () => {
    const league = await rollbook.league();
    const phone = await phoneAt(await league.keyFor("SCOREKEEPER"), "new/bunco");
    const names = async () =>
      (await league.get(`${league.path}/players`)).nodes.map(({ name }) => name);
    async function fix(typo, name) {
      await phone.unfold("Fix a typo");
      await phone.fill({ [`Spelling of ${typo}`]: name });
      await phone.tap("Fix");
      await phone.field(`Spelling of ${name}`).waitFor();
    }

    await phone.fill({ "New players": "Ctahy" });
    await phone.tap("Add");
    await fix("Ctahy", "Cathy");
    expect(await phone.texts(".chip[aria-pressed=true]")).toEqual(["1 Cathy"]);

    await (await phone.visit("players")).follow("Cathy");
    await fix("Cathy", "Kathy");
    expect(await names()).toEqual(["Ann", "Bea", "Kathy"]);

    const asked = phone.page.waitForResponse((answer) =>
      answer.request().postData()?.includes("canUpdate"),
    );
    await phone.visit(`players/${league.ids.Ann}`);
    await asked;
    expect(await phone.texts("summary")).not.toContain("Fix a typo");
  });

  test("a public league's address is copied, and outlives a revoked link", async () => {
    const league = await rollbook.league();
    await league.mutate("updateLeague", { leagueId: league.id, isPublic: true });
    const game = await league.bunco();
    const key = await league.keyFor("SCOREKEEPER");
    const phone = await open({ permissions: ["clipboard-read", "clipboard-write"] });
    await (await phone.join(key)).visit("invite");
    await phone.unfold("public address");
    await phone.page.getByRole("img", { name: "Public address, as a QR code" }).waitFor();
    await phone.tap("Copy");
    await phone.sees("Copied.");
    expect(await phone.page.evaluate("navigator.clipboard.readText()")).toBe(phone.home);

    await (await phone.visit(`games/${game.id}/board`)).sees("Rolling for");
    await league.mutate("revokeAccessKey", { id: key.keyId });
    await game.roll("111");
    await phone.sees("1 Bunco");
    await phone.follow("All games");
    await phone.sees("Your link was revoked.");
    expect(await phone.texts("nav a")).toEqual(["Games", "Standings", "Players"]);
    await (await phone.join(await league.keyFor("SCOREKEEPER"))).follow("Start Bunco");
  });

  test("a link is copied on a plain-HTTP address too", async () => {
    const { key } = await rollbook.league();
    const url = rollbook.url.replace("127.0.0.1", LAN_HOST);
    const phone = await phoneAt({ url, key }, "invite");
    await phone.unfold("Save or move your own link");
    await phone.tap("Copy");
    await phone.sees("Copied.");
    await phone.field("Who it is for (optional)").press("ControlOrMeta+V");
    expect(await phone.field("Who it is for (optional)").inputValue()).toBe(`${url}/#key=${key}`);
  });

  test("standings show whole names and keep their choices, and a player's games go on", async () => {
    const name = "Wilhelmina-Alexandra-Featherstonehaugh";
    const league = await rollbook.league(`${name} Bea`);
    const days = { startsOn: "2025-01-01", endsOn: "2025-12-31" };
    await league.post(`${league.path}/seasons`, { name: "Old days", ...days });
    const cards = league
      .idsOf()
      .map((playerId, place) => ({ playerId, total: 10_000 - 50 * place }));
    for (let day = 1; day <= 21; day++) {
      const playedOn = `2025-03-${`${day}`.padStart(2, "0")}`;
      await league.mutate("recordFarkleGame", { leagueId: league.id, playedOn, cards });
    }
    const phone = await phoneAt(league, "standings");
    await phone.field("Farkle").check();
    await phone.choose("Season", "Old days");
    await phone.choose("Rank by", "Points");
    const cell = phone.page.getByRole("rowheader", { name });
    expect(await cell.evaluate((th) => th.scrollWidth - th.clientWidth)).toBe(0);

    await cell.getByRole("link").click();
    await phone.tap("Earlier games");
    await phone.page.locator(".rows a", { hasText: "Mar 1, 2025" }).waitFor();
    expect(await phone.texts(".rows a")).toHaveLength(21);
    await phone.page.goBack();
    await cell.waitFor();
    expect(await phone.page.locator("option:checked").allTextContents()).toEqual([
      "Old days",
      "Points",
    ]);
  });
});
