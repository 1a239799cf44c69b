import { readFile } from "node:fs/promises";
import { expect, test } from "@jest/globals";
import { useRollbookWithPeople } from "../support/provider.ts";
import { OPERATOR_KEY } from "../support/rollbook.ts";
import { onRequests } from "./bad-network.ts";
import { describeInBrowser } from "./browser.ts";

describeInBrowser("running a league from the page", (open) => {
  const rollbook = useRollbookWithPeople();

  test("the organizer sets house rules, prizes and a season", async () => {
    const league = await rollbook.league();
    const laptop = await (await (await open()).join(league)).visit("settings");
    async function within(title, change) {
      await laptop.unfold(title);
      await change();
      await laptop.unfold(title);
    }
    await within("Bunco house rules", async () => {
      await laptop.choose("Start from", "Club night");
      await laptop.fill({ Sets: 2 });
      await laptop.tap("Save the Bunco rules");
      await laptop.sees("Saved");
    });
    await within("Farkle house rules", async () => {
      await laptop.choose("Start from", "Zilch");
      await laptop.fill({
        "Dice (5 or 6)": 5,
        "Play to": 5000,
        "2s: × 3": 250,
        "The run 1 to 5": 750,
        "Farkles in a row that cost (0 is off)": 11,
      });
      await laptop.tap("Save the Farkle rules");
      await laptop.sees("“Farkles in a row that cost (0 is off)” must be from 0 to 10");
      await laptop.fill({ "Farkles in a row that cost (0 is off)": 3 });
      await laptop.tap("Save the Farkle rules");
      await laptop.sees("Saved");
    });
    await within("Bunco prizes", async () => {
      await laptop.choose("Prize 1", "Most wins");
      await laptop.fill({ "Buy-in for each player": 5.5, "Amount of prize 1": 60 });
      await laptop.tap("Add a prize");
      await laptop.choose("Prize 2", "Fuzzy die");
      await laptop.choose("Unit of prize 2", "Fixed");
      await laptop.fill({ "Amount of prize 2": 2.25 });
      await laptop.tap("Save the prizes");
      await laptop.sees("Saved");
    });
    await laptop.unfold("Seasons");
    await laptop.fill({
      "New season": "Spring",
      "First day": "2026-03-01",
      "Last day": "2026-05-31",
    });
    await laptop.tap("Add the season");
    await laptop.sees("Spring");

    const { league: saved } = await league.graphql(`{ league(id: "${league.id}") { settings {
      buncoRules { partners sets }
      farkleRules { dice targetScore scoring { runs { from to points } ofAKind { face count points } } }
      prizePlan { buyInCents prizes { kind cents percent } }
    } } }`);
    expect(saved.settings).toMatchObject({
      buncoRules: { partners: true, sets: 2 },
      farkleRules: {
        dice: 5,
        targetScore: 5000,
        scoring: { runs: [{ from: 1, to: 5, points: 750 }] },
      },
      prizePlan: {
        buyInCents: 550,
        prizes: [
          { kind: "MOST_WINS", percent: 60 },
          { kind: "FUZZY_DIE", cents: 225 },
        ],
      },
    });
    expect(saved.settings.farkleRules.scoring.ofAKind).toContainEqual({
      face: 2,
      count: 3,
      points: 250,
    });
  });

  test("paper cards go in, and the standings come out", async () => {
    const league = await rollbook.league();
    const laptop = await (await (await open()).join(league)).visit("cards");
    await laptop.tap("Everyone");
    await laptop.fill({ "Ann: Wins": 5, "Ann: Losses": 1, "Bea: Wins": 4, "Bea: Losses": 2 });
    await laptop.tap("Record the game");
    await laptop.field("Record the cards as they are, though they don't add up").check();
    await laptop.tap("Record the game");
    await laptop.sees("Ann wins!");

    await laptop.visit("settings");
    await laptop.follow("Standings");
    await laptop.unfold("Download for a spreadsheet");
    const download = laptop.page.waitForEvent("download");
    await laptop.tap("These standings");
    expect(await readFile(await (await download).path(), "utf8")).toContain("Ann");
  });

  test("the operator replaces a lost organizer's link", async () => {
    const league = await rollbook.league();
    await league.mutate("updateLeague", { leagueId: league.id, name: "Lost" });
    const laptop = await open();
    await laptop.page.goto(`${rollbook.url}/#operator=${OPERATOR_KEY}`);
    await laptop.unfold("Lost an organizer's link?");
    await laptop.choose("League", "Lost");
    await laptop.tap("Replace its organizer's link");
    await laptop.follow("Setup");
    await expect(league.standings()).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
  });

  test("a public league opens without a key, to read only", async () => {
    const league = await rollbook.league();
    await league.buncoWonBy("Ann Bea");
    await league.mutate("updateLeague", { leagueId: league.id, isPublic: true });
    const visitor = await open();
    await visitor.page.goto(`${rollbook.url}/#/leagues/${league.id}`);
    await visitor.page.getByRole("link", { name: "Won by Ann" }).click();
    await visitor.sees("Ann wins!");
    expect(await visitor.texts("nav a")).toEqual(["Scoreboard", "Sheet", "More"]);
    await visitor.follow("More");
    await visitor.sees("Ring the bell out loud");
    expect(await visitor.page.locator("form").count()).toBe(0);
  });

  test("an invitation works until it is revoked, and its unsent moves are kept", async () => {
    const league = await rollbook.league();
    const game = await league.bunco();
    const laptop = await (await (await open()).join(league)).visit("invite");
    await laptop.tap("Make a link");
    const link = await laptop.field("Link").inputValue();
    expect(link).toMatch(`${rollbook.url}/#key=`);

    // Trying the link herself does not cost the organizer her own.
    await laptop.page.goto(link);
    await laptop.follow("Invite");

    const phone = await open();
    await phone.page.goto(rollbook.url);
    await phone.fill({ "Link or key": "rb_mistyped" });
    await phone.tap("Open");
    await phone.sees("The key is wrong");
    await phone.fill({ "Link or key": link });
    await phone.tap("Open");
    await phone.page.getByRole("link", { name: /Playing/ }).click();
    await phone.sees("Ann rolls");

    await laptop.tap("Revoke");
    await laptop.button("Revoke").waitFor({ state: "detached" });
    await phone.roll("114");
    await phone.sees("The key is wrong, has expired, or was revoked");
    await phone.button("1 unsent").waitFor();
    expect((await game.query("version")).version).toBe(0);
  });

  test("Farkle's paper cards go in", async () => {
    const league = await rollbook.league();
    const laptop = await (await (await open()).join(league)).visit("cards");
    await laptop.field("Farkle").check();
    await laptop.tap("Everyone");
    await laptop.fill({ "Ann: Total": 4300, "Bea: Total": 10_250 });
    await laptop.tap("Record the game");
    await laptop.sees("Bea wins!");
    expect(await laptop.texts(".sheet td.total")).toEqual(["4,300", "10,250"]);
  });

  test("a merge that is refused gives its own reason", async () => {
    const league = await rollbook.league("Ann Bea Annie");
    await league.buncoWonBy("Ann Bea");
    for (const name of ["Ann", "Annie"])
      await rollbook.member(league, "VIEWER", { playerId: league.ids[name] });
    const laptop = await (await (await open()).join(league)).visit(`players/${league.ids.Ann}`);
    await laptop.unfold("Change this player");
    for (const [name, reason] of [
      ["Bea", "Ann and Bea played in the same game"],
      ["Annie", "linked to different members"],
    ]) {
      await laptop.choose("A second entry for her", name);
      await laptop.tap("Merge");
      await laptop.sees(reason);
    }
  });

  test("a player is renamed, merged with her second entry, and erased", async () => {
    const league = await rollbook.league("Ann Bea Annie");
    await league.buncoWonBy("Annie Bea");
    const laptop = await (await (await open()).join(league)).visit(`players/${league.ids.Ann}`);
    await laptop.unfold("Change this player");
    await laptop.fill({ Name: "Anna" });
    await laptop.tap("Save the player");
    await laptop.page.getByRole("heading", { name: "Anna" }).waitFor();

    // With nobody chosen, a stray tap merges nobody.
    await laptop.tap("Merge");
    await laptop.choose("A second entry for her", "Annie");
    await laptop.tap("Merge");
    await laptop.sees("Bunco · All time");

    await laptop.tap("Erase her name");
    await laptop.page.getByRole("heading", { name: "Former player" }).waitFor();
    expect(await laptop.field("Name").inputValue()).toMatch(/^Former player/);
    expect((await league.standings()).map(({ player }) => player.name)).toEqual([
      expect.stringMatching(/^Former player/),
      "Bea",
    ]);
  });

  test("the page asks before a second season of one name", async () => {
    const league = await rollbook.league();
    const days = { startsOn: "2026-03-01", endsOn: "2026-05-31" };
    await league.post(`${league.path}/seasons`, { name: "Spring", ...days });
    const phone = await (await (await open()).join(league)).visit("settings");
    await phone.unfold("Seasons");
    await phone.fill({
      "New season": "Spring ",
      "First day": days.startsOn,
      "Last day": days.endsOn,
    });
    expect(await phone.declines(() => phone.tap("Add the season"))).toBe(
      "There is already a season called Spring. Add another?",
    );
  });

  test("a change whose answer was lost can be changed back", async () => {
    const league = await rollbook.league();
    const phone = await (await (await open()).join(league)).visit("settings");
    let isLosing = true;
    await onRequests(phone, "updateLeague", async (route) => {
      const response = await route.fetch();
      await (isLosing ? route.abort() : route.fulfill({ response }));
    });
    await phone.unfold("Name and privacy");
    const isPublic = phone.field("Anyone with the address may see names, games and standings");
    await isPublic.check();
    await phone.tap("Save the league");
    await phone.sees("Rollbook cannot be reached.");
    isLosing = false;
    await isPublic.uncheck();
    await phone.tap("Save the league");
    await phone.sees("Saved.");
    expect((await league.get(league.path)).isPublic).toBe(false);
  });
});
