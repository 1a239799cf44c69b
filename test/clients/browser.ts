import { existsSync } from "node:fs";
import { afterAll, beforeAll, describe } from "@jest/globals";
import { type Browser, chromium } from "playwright-core";

const executablePath = [
  process.env.CHROMIUM_PATH,
  "/usr/bin/chromium",
  "/usr/bin/chromium-browser",
  "/usr/bin/google-chrome",
  chromium.executablePath(),
].find((path) => path && existsSync(path));

/** Tests that need Chromium. Without one they are skipped, except in CI, where they fail. */
export function describeInBrowser(name, tests) {
  if (!executablePath && !process.env.CI) {
    process.stderr.write(`Skipped "${name}": no Chromium. Install it, or set CHROMIUM_PATH.\n`);
    describe.skip(name, () => tests());
    return;
  }
  describe(name, () => {
    let browser: Browser;
    beforeAll(async () => {
      // Only the loopback address resolves, as on a laptop with no internet.
      const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
      browser = await chromium.launch({ executablePath, args });
    });
    afterAll(() => browser?.close());
    tests((url) => open(browser, url));
  });
}

/** `complaints` gathers script errors, what the policy blocked, and requests to other origins. */
async function open(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  page.setDefaultTimeout(20_000);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) complaints.push(request.url());
  });
  await page.goto(url);
  return { page, complaints };
}
