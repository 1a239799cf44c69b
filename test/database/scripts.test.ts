import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, expect, test } from "@jest/globals";
import { reservePort } from "../../scripts/ports.ts";
import { readMigrations } from "../../src/database/migrations.ts";
import { describeOnPostgres } from "../support/database.ts";
import { scratchFolder } from "../support/process.ts";

const project = scratchFolder();
afterAll(() => rmSync(project, { recursive: true }));

function run(script: string, ...args: string[]) {
  const command = [resolve("node_modules/tsx/dist/cli.mjs"), resolve("scripts", script), ...args];
  return spawnSync(process.execPath, command, { cwd: project, encoding: "utf8" });
}

test("a change to the schema is drift, and becomes the next migration", () => {
  cpSync("prisma", join(project, "prisma"), { recursive: true });
  appendFileSync(join(project, "prisma/schema.prisma"), "model Note {\n  id Int @id\n}\n");

  const drift = run("migration.ts", "--check");
  expect(drift.status).toBe(1);
  expect(drift.stderr).toContain('CREATE TABLE "Note"');

  expect(run("migration.ts", "add_notes").status).toBe(0);
  const name = `${String(readMigrations().length + 1).padStart(4, "0")}_add_notes`;
  const sql = readFileSync(join(project, "prisma/migrations", name, "migration.sql"), "utf8");
  expect(sql.match(/^(CREATE|ALTER|DROP) .*/gm)).toEqual(['CREATE TABLE "Note" (']);
});

test("no port is reserved twice, or is one that the system lends", async () => {
  const ports = new Set<number>();
  for (let count = 0; count < 400; count++) ports.add(await reservePort());
  expect(ports.size).toBe(400);
  expect(Math.max(...ports)).toBeLessThan(32_768);
});

describeOnPostgres("the throwaway server", () => {
  test("lasts as long as its command, whose exit code it passes on", () => {
    const command = "console.log(process.env.TEST_DATABASE_URL); process.exit(7)";
    const { status, stdout } = run("postgres.ts", process.execPath, "-e", command);
    expect(status).toBe(7);
    const { port } = new URL(stdout);
    const knock = `net.connect(${port}, "127.0.0.1").on("error", (e) => console.log(e.code)).end()`;
    expect(String(spawnSync(process.execPath, ["-e", knock]).stdout)).toBe("ECONNREFUSED\n");
  });
});
