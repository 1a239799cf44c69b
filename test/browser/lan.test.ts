import { rmSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { CLI, scratchFolder, serving } from "../support/process.ts";
import { OPERATOR_KEY } from "../support/rollbook.ts";
import { describeInBrowser, LAN_HOST } from "./browser.ts";

/** Whatever network this computer is on, the server finds itself on the same Wi-Fi. */
const ON_THE_WIFI = `data:text/javascript,
  import os from "node:os";
  import { syncBuiltinESMExports } from "node:module";
  os.networkInterfaces = () => ({ wifi: [{ family: "IPv4", address: "${LAN_HOST}" }] });
  syncBuiltinESMExports();`;

describeInBrowser("the page served with --lan", (open) => {
  let folder: string;
  let server: Awaited<ReturnType<typeof serving>>;
  beforeAll(async () => {
    folder = scratchFolder();
    server = await serving(process.execPath, ["--import", ON_THE_WIFI, CLI, "serve", "--lan"], {
      env: { ROLLBOOK_DATA_DIR: folder, ROLLBOOK_OPERATOR_KEY: OPERATOR_KEY },
    });
  });
  afterAll(async () => {
    await server.stop();
    rmSync(folder, { recursive: true });
  });

  test("the laptop's links name its address on the Wi-Fi, and a phone scores through one", async () => {
    const onWifi = server.url.replace("127.0.0.1", LAN_HOST);
    expect(server.output()).toContain(`From a phone      ${onWifi}/`);
    const laptop = await open();
    await laptop.page.goto(`${server.url}/#operator=${OPERATOR_KEY}`);
    await laptop.fill({
      "League name": "Tuesdays",
      "Players, one to a line or with commas": "Ann, Bea",
    });
    await laptop.tap("Create the league");
    await laptop.follow("Invite");
    await laptop.tap("Make a link");
    const link = await laptop.field("Link").inputValue();
    expect(link).toMatch(`${onWifi}/#key=`);
    await laptop.tap("Close");
    await laptop.follow("Games");
    await laptop.follow("Start Bunco");
    await laptop.tap("Everyone", "Start the game");
    await laptop.sees("Ann rolls");

    const phone = await open();
    await phone.page.goto(link);
    const socket = phone.page.waitForEvent("websocket");
    await phone.page.getByRole("link", { name: /Playing/ }).click();
    expect((await socket).url()).toBe(`${onWifi.replace("http", "ws")}/graphql`);
    await phone.roll("236");
    await laptop.sees("Bea rolls");
    await laptop.roll("245");
    await phone.sees("Ann rolls");
  });
});
