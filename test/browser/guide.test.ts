// Runs the guide's own files, changed only in their ports.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { reservePort } from "../../scripts/ports.ts";
import { Project, read } from "../clients/project.ts";
import { node24, serving } from "../support/process.ts";
import { OPERATOR_KEY, useRollbook } from "../support/rollbook.ts";
import { describeInBrowser } from "./browser.ts";

const GUIDE = "docs/guide.md";
const guide = read(GUIDE);
const [afterTwoRolls, afterTheGame] = Array.from(
  guide.matchAll(/```text\n(.*?)\n```/gs),
  ([, text]) => text,
);

test("the guide's scoreboard takes under 40 lines", () => {
  const [scoreboard] = /^\/\/ scoreboard\.js.*?(?=^```)/ms.exec(guide);
  expect(scoreboard.split("\n").length).toBeLessThan(40);
});

describeInBrowser("the guide", (open) => {
  const project = new Project("oidc-client-ts", "oidc-provider");
  const ports = {};
  const withPorts = (text) => text.replace(/\b(4000|4100|8080)\b/g, (port) => ports[port]);
  const site = createServer(async ({ url }, response) => {
    const name = new URL(url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    response.setHeader("content-type", name.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(await readFile(project.path(name)).catch(() => ""));
  });

  let stopProvider = async () => {};
  const signIn = {};
  beforeAll(async () => {
    ports[4100] = await reservePort();
    await once(site.listen(0, "127.0.0.1"), "listening");
    ports[8080] = site.address().port;
    const [, issuer, audience] = /_ISSUER=(\S+) ROLLBOOK_OIDC_AUDIENCE=(\S+)/.exec(guide);
    Object.assign(signIn, {
      ROLLBOOK_OIDC_ISSUER: withPorts(issuer),
      ROLLBOOK_OIDC_AUDIENCE: [audience],
    });
  });
  const rollbook = useRollbook({ signIn });
  beforeAll(async () => {
    ports[4000] = new URL(rollbook.url).port;
    project.saveExamples(GUIDE, withPorts);
    ({ stop: stopProvider } = await serving(await node24(), ["provider.mjs"], {
      cwd: project.folder,
    }));
  });
  afterAll(async () => {
    site.close();
    await stopProvider();
  });

  async function visit(address) {
    const device = await open({ serviceWorkers: "block" });
    // The provider's own pages ask for a font from the internet.
    await device.page.context().route(/^https:/, (route) => route.fulfill({ body: "" }));
    await device.page.goto(address);
    return device;
  }

  async function roll({ page }, ...rolls) {
    for (const dice of rolls) {
      await page.getByLabel("Dice").fill(dice);
      await page.keyboard.press("Enter");
    }
  }

  const shows = ({ page }, text) => page.getByText(text).waitFor();

  async function signedIn(login) {
    const device = await visit(withPorts("http://127.0.0.1:8080/"));
    await device.tap("Sign in");
    await device.page.locator("[name=login]").fill(login);
    await device.page.locator("[name=password]").fill("any");
    await device.tap("Sign-in", "Continue");
    await device.button("Create").waitFor();
    return device;
  }

  test("with a key, two phones follow a game, and one scores on offline and settles a clash", async () => {
    const link = await project.node(["setup.mjs"], { ROLLBOOK_OPERATOR_KEY: OPERATOR_KEY });
    const [ours, theirs] = [await visit(link.trim()), await visit(link.trim())];
    await shows(ours, "Ann rolls for 1s");
    await roll(ours, "117");
    await shows(ours, "from 1 to 6");
    await roll(ours, "236", "111");
    await shows(theirs, afterTwoRolls);

    await ours.setOffline(true);
    await roll(ours, "222", "456");
    await ours.tap("Undo");
    await shows(ours, "Ann: 1 W");
    await roll(theirs, "345");
    await shows(theirs, /Ann rolled 3-4-5.* 0 unsent/);
    await ours.setOffline(false);
    await shows(ours, "Not recorded: Ann rolled 2-2-2.");
    await theirs.tap("Undo");
    await shows(ours, "Ann rolls for 2s");
    await ours.tap("Enter again");
    await shows(theirs, "Ann: 1 W");
  });

  test("a person signs in, creates a league and scores a game, and her other device shows the standings", async () => {
    const phone = await signedIn("ann");
    await phone.page.getByLabel("League").fill("Thursdays");
    await phone.page.getByLabel("Players").fill("Ann, Bea");
    await phone.tap("Create");
    await shows(phone, "Ann rolls for 1s");
    const laptop = await signedIn("ann");
    await laptop.page.getByRole("link", { name: "Thursdays" }).click();
    await shows(laptop, "No game has ended yet.");

    // Her token runs out while the moves wait, and the page is loaded again before they are sent.
    await phone.expectBadNetwork();
    await phone.page.route("**/graphql", (route) => route.abort());
    await roll(phone, "111", "222", "333", "444", "555", "666");
    const expired = await phone.page.evaluate(() => {
      const name = Object.keys(sessionStorage).find((key) => key.startsWith("oidc.user"));
      const user = JSON.parse(sessionStorage[name]);
      sessionStorage[name] = JSON.stringify({ ...user, access_token: "expired", expires_at: 1 });
      return user.access_token;
    });
    expect(expired).toMatch(/^ey/);
    await phone.page.reload();
    await shows(phone, "Game over");
    await shows(phone, "6 unsent.");
    await phone.page.unroute("**/graphql");

    await shows(laptop, "has won 1");
    expect(await laptop.page.locator("#standings").textContent()).toBe(afterTheGame);
    await shows(phone, "0 unsent.");
  });
});
