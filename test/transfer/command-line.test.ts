import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { until } from "../live/watcher.ts";
import type { GameClient } from "../support/client.ts";
import { IS_WINDOWS, scratchFolder } from "../support/process.ts";
import { startProxy } from "../support/proxy.ts";
import { OPERATOR_KEY, type TestLeague, useRollbook } from "../support/rollbook.ts";
import { exportPages, longGame } from "./support.ts";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const here = useRollbook();
const there = useRollbook();
const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));

function rollbook(command, env = {}) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [CLI, ...command.split(" ")],
      { cwd: folder, env },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, said: stdout + stderr }),
    );
  });
}
const ending = (code, words) => ({ code, said: expect.stringContaining(words) });
const read = (file) => readFileSync(join(folder, file), "utf8");

let league: TestLeague;
let game: GameClient;
beforeAll(async () => {
  league = await here.league("=1+1 <b>Al</b>");
  game = await league.buncoWonBy("=1+1 <b>Al</b>");
  await longGame(league, 4000);
  expect(
    await rollbook(`export league.jsonl --url ${here.url}`, { ROLLBOOK_KEY: league.key }),
  ).toEqual(ending(0, "Games: 2."));
}, 60_000);

test("a league goes from a server into the embedded database, and comes out the same", async () => {
  expect(await rollbook("import league.jsonl")).toEqual(ending(0, "shown only this once: rb_"));
  expect(await rollbook("verify")).toEqual(ending(0, "Moves: 4006. Differences: 0."));
  expect(await rollbook("export again.jsonl")).toEqual(ending(0, league.id));
  expect(read("again.jsonl")).toBe(read("league.jsonl"));
}, 120_000);

test("verify fails where there is no league, as in a mistyped folder", async () => {
  expect(await rollbook("verify", { ROLLBOOK_DATA_DIR: "restord" })).toEqual(
    ending(1, "There is no league here. Check DATABASE_URL or ROLLBOOK_DATA_DIR."),
  );
}, 60_000);

test.each([
  ["a key with a line break", () => here.url, "rb_top\nsecret", "set ROLLBOOK_KEY to the key"],
  ["a password in --url", () => here.url.replace("//", "//ann:secret@"), "rb_", "--url must be"],
])("%s is refused, and not printed", async (_, url, ROLLBOOK_KEY, message) => {
  const outcome = await rollbook(`verify --url ${url()}`, { ROLLBOOK_KEY });
  expect(outcome).toEqual(ending(1, message));
  expect(JSON.stringify(outcome)).not.toContain("secret");
});

test("a cut file leaves nothing on a server, and a whole one takes up an unfinished import", async () => {
  const send = (file) =>
    rollbook(`import ${file} --url ${there.url}`, { ROLLBOOK_OPERATOR_KEY: OPERATOR_KEY });
  writeFileSync(join(folder, "cut.jsonl"), read("league.jsonl").slice(0, -100));
  expect(await send("cut.jsonl")).toEqual(ending(1, "line 3: This is not a whole page"));
  expect((await there.operator.get("/v1/imports")).nodes).toEqual([]);

  const [page] = await exportPages(league);
  await there.operator.post("/v1/imports", {
    page: { ...page, league: { ...page.league, name: "Older" } },
  });
  expect(await send("league.jsonl")).toEqual(ending(1, "--restart"));
  expect(await send("league.jsonl --restart")).toEqual(ending(0, "Imported Tuesdays"));
  expect(await send("league.jsonl --restart")).toEqual(ending(1, "already here"));
  expect((await there.operator.get("/v1/leagues")).nodes).toHaveLength(1);
}, 60_000);

test("a failed export keeps the file that was there", async () => {
  const before = read("league.jsonl");
  const command = `export league.jsonl --league ${league.id} --url ${here.url}`;
  expect(await rollbook(command, { ROLLBOOK_KEY: "wrong" })).toEqual(ending(1, "The key is wrong"));
  expect(read("league.jsonl")).toBe(before);
  expect(readdirSync(folder).filter((name) => name.endsWith(".part"))).toEqual([]);
}, 60_000);

// Windows has no signals.
(IS_WINDOWS ? test.skip : test)("an interrupted export leaves nothing behind", async () => {
  const way = await startProxy(here.url);
  way.silence();
  const command = [CLI, "export", "late.jsonl", "--league", league.id, "--url", way.url];
  const child = spawn(process.execPath, command, {
    cwd: folder,
    env: { ROLLBOOK_KEY: league.key },
  });
  const exited = once(child, "exit").finally(way.close);
  const files = () => readdirSync(folder).filter((name) => name.startsWith("late"));
  await until(() => files().length > 0);
  child.kill("SIGINT");
  expect(await exited).toEqual([null, "SIGINT"]);
  expect(files()).toEqual([]);
});

test("verify fails on a difference, even as it rebuilds it", async () => {
  const verify = (more = "") =>
    rollbook(`verify --url ${here.url}${more}`, { ROLLBOOK_KEY: league.key });
  await here.database.sql(`UPDATE "BuncoRound" SET target = 6 WHERE number = 1`, []);
  const line = `game ${game.id}, BuncoRound: number 1: target is 6, not 1.`;
  expect(await verify()).toEqual(ending(1, line));
  expect(await verify(" --rebuild")).toEqual(ending(1, `${line} Rebuilt.`));
  expect(await verify()).toEqual(ending(0, "Differences: 0."));
}, 60_000);
