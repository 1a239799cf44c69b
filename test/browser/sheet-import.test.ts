import { expect, test } from "@jest/globals";
import { useRollbook } from "../support/rollbook.ts";
import { lines, workbook } from "../transfer/sheets.ts";
import { onRequests } from "./bad-network.ts";
import { describeInBrowser } from "./browser.ts";

describeInBrowser("importing a spreadsheet from the page", (open) => {
  const rollbook = useRollbook();

  async function organize(league) {
    const phone = await (await (await open()).join(league)).visit("settings");
    await phone.page.setViewportSize({ width: 360, height: 720 });
    await phone.unfold("Import a spreadsheet");
    const give = (file) =>
      phone.field("A roster or past results: Excel, CSV or text").setInputFiles({
        name: "sheet",
        mimeType: "application/octet-stream",
        buffer: typeof file === "string" ? Buffer.from(lines(file)) : file,
      });
    return { phone, give };
  }

  async function expectPlain({ page }) {
    expect(await page.locator(".sheet-import").innerText()).not.toMatch(/`|[A-Z]_[A-Z]/);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  }

  test("a sheet is mapped, imported, mended and undone", async () => {
    const league = await rollbook.league("Annette Bea");
    const { phone, give } = await organize(league);
    const sheet =
      "Date,Who,Score,Total / 3/4/2024,Anette,10250,10250 / ,Bea,3400,2000 / ,Zoë,lost, / Total,,13650,";
    await give(sheet);
    await phone.choose("Score holds", "Final total");
    await phone.choose("03/04 means", "March 4");
    await phone.tap("Leave out row 4");
    await phone.sees("Looks like Annette");
    await phone.choose("Anette is", "Annette");
    await phone.sees("This will add 1 game.");
    await phone.unfold("Left out: 2 rows");
    await expectPlain(phone);
    expect(await league.standings("FARKLE")).toEqual([]);
    await phone.tap("Import it");
    await phone.sees("Added 1 game.");

    await give("Date,Player,Total / 2024-03-05,Annette,10250 / ,Bea,3400");
    await phone.sees("Answer the questions above");
    await expectPlain(phone);
    await phone.choose(
      "Mar 5, 2024 (row 2) ended just like the league's night of Mar 4, 2024",
      "The same night: take the file's",
    );
    await phone.tap("Import it");
    await phone.sees("Updated 1 game.");

    await give("Date,Player,Total / 2024-03-05,Annette,10250 / ,Bea,11000");
    await phone.sees("This file adds nothing");
    await phone
      .field("Take this file's players and figures for every imported night that differs")
      .check();
    await phone.sees("This will update 1 game.");
    await expectPlain(phone);
    await phone.tap("Import it");
    await phone.sees("Updated 1 game.");
    const winner = async () => (await league.standings("FARKLE"))[0].player.name;
    expect(await winner()).toBe("Bea");

    await phone.page.locator(".past-imports li").nth(2).waitFor();
    const undo = () => phone.button("Undo").first().click();
    expect(await phone.declines(undo)).toContain("Undo this import");
    expect(await winner()).toBe("Bea");
    await undo();
    await phone.sees("The import is undone.");
    expect(await winner()).toBe("Annette");
  });

  test("a scored night that the sheet has a day out is asked about, and counts once", async () => {
    const league = await rollbook.league("Ann Bea");
    // In the league's zone, one began after midnight, and the other on the evening before.
    await league.buncoWonBy("Ann Bea", { playedAt: "2024-03-16T06:00:00Z" });
    await league.buncoWonBy("Bea Ann", { playedAt: "2024-04-15T01:00:00Z" });
    const { phone, give } = await organize(league);
    const march = "Mar 15, 2024 (row 2) ended just like the league's night of Mar 16, 2024";
    const april = "Apr 15, 2024 (row 4) ended just like the league's night of Apr 14, 2024";
    const keep = "The same night: keep the league's";
    const scored = "Date,Player,Wins / 2024-03-15,Ann,6 / ,Bea,0 / 2024-04-15,Ann,0 / ,Bea,6";
    await give(`${scored} / 2024-05-15,Ann,4 / ,Bea,2`);
    await phone.choose("One answer for all 2 nights that need one", keep);
    await phone.sees("This will add 1 game.");
    await expectPlain(phone);

    // The questions and their answers outlast a dry run that fails.
    const mend = await onRequests(phone, "importResults", (route) => route.abort());
    await phone.choose(april, "Another night: count both");
    await phone.button("Try again").waitFor();
    await mend();
    await phone.tap("Try again");
    await phone.sees("This will add 2 games.");
    expect(await phone.field(march).inputValue()).toBe("same");
    await phone.choose(april, keep);
    await phone.sees("This will add 1 game.");
    await phone.tap("Import it");
    await phone.sees("Added 1 game.");
    expect(
      (await league.get(`${league.path}/games`)).nodes.map(({ playedAt }) => playedAt),
    ).toEqual(["2024-05-15T17:00:00.000Z", "2024-04-15T01:00:00.000Z", "2024-03-16T06:00:00.000Z"]);

    await give(`${scored} / 2024-05-20,Ann,4 / ,Bea,2`);
    await phone.choose(
      "One answer for all 3 nights that need one",
      "The same night: update only imported ones",
    );
    await phone.sees("This will update 1 game.");
    await expectPlain(phone);
  });

  test("a roster keeps its accents, and a workbook's sheet and year are asked for", async () => {
    const league = await rollbook.league("");
    const { phone, give } = await organize(league);
    await give(Buffer.from("Name\nZo\xeb\nBea\n", "latin1"));
    await phone.tap("Import it");
    await phone.sees("Added 2 players.");

    const rows = [
      ["Date", "Player", "Wins"],
      ["March 15", "Zoë", 4],
      ["March 15", "Bea", 2],
    ];
    await give(await workbook({ Spring: rows, Copy: rows }));
    await phone.choose("Sheet", "Spring");
    await phone.fill({ "The year of the first night": 2024 });
    await phone.sees("This will add 1 game.");
    await expectPlain(phone);
  });
});
