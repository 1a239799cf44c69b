// Playwright drives only its own builds of WebKit and Firefox. These drive the ones that Debian ships,
// and download nothing.
import { spawn } from "node:child_process";
import { once } from "node:events";
import puppeteer from "puppeteer-core";
import { Builder, By } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { reservePort } from "../../scripts/ports.ts";
import { PHONE } from "./browser.ts";

process.env.SE_OFFLINE = "true";
process.env.SE_AVOID_STATS = "true";

/** What a test needs of a browser. Elements are found by XPath. */
export interface Driver {
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  click(xpath: string): Promise<unknown>;
  type(xpath: string, text: string): Promise<unknown>;
  /** A PNG, in base 64. */
  screenshot(): Promise<string>;
  close(): Promise<unknown>;
}

// WebKit scrolls on another thread. If its driver has to scroll to a button, it clicks before that
// is done, and on a busy machine the mouse comes up on something else.
const SCROLL_AND_PAINT = `const [element, done] = arguments;
  element.scrollIntoView({ block: "center" });
  requestAnimationFrame(() => requestAnimationFrame(() => done()));`;

/** WebKitGTK's MiniBrowser, which has the engine of Safari and needs a display. */
export async function launchWebKit(webDriverPath, xvfbPath): Promise<Driver> {
  const xvfb = spawn(xvfbPath, ["-displayfd", "1", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(xvfb.stdout, "data");
  const service = new DriverService.Builder(webDriverPath)
    .setLoopback(true)
    .setPort(await reservePort())
    .setEnvironment({ ...process.env, DISPLAY: `:${`${display}`.trim()}`, no_proxy: "*" })
    .build();
  async function stop() {
    await service.kill();
    xvfb.kill();
  }
  try {
    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(await service.start())
      .withCapabilities({ browserName: "MiniBrowser" })
      .build();
    await driver.manage().window().setRect(PHONE);
    return {
      goto: (url) => driver.get(url),
      reload: () => driver.navigate().refresh(),
      evaluate: (expression) => driver.executeScript(`return ${expression}`),
      click: async (xpath) => {
        const element = await driver.findElement(By.xpath(xpath));
        await driver.executeAsyncScript(SCROLL_AND_PAINT, element);
        await element.click();
      },
      type: (xpath, text) => driver.findElement(By.xpath(xpath)).sendKeys(text),
      screenshot: () => driver.takeScreenshot(),
      close: () => driver.quit().finally(stop),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

export async function launchFirefox(executablePath): Promise<Driver> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: PHONE,
    // With no names to look up and no proxy, it can reach only the test's server.
    extraPrefsFirefox: { "network.dns.disabled": true, "network.proxy.type": 0 },
  });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (expression) => page.evaluate(expression),
    click: (xpath) => page.click(`xpath/${xpath}`),
    type: (xpath, text) => page.type(`xpath/${xpath}`, text),
    screenshot: () => page.screenshot({ encoding: "base64" }),
    close: () => browser.close(),
  };
}
