import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterAll, describe, expect, test } from "@jest/globals";
import { ROOT, scratchFolder } from "../support/process.ts";
import { awsAt, serve } from "./functions.ts";

const URL_NAME = "/rollbook/prod/DATABASE_URL";
const KEY_NAME = "/rollbook/prod/ROLLBOOK_OPERATOR_KEY";
const DATABASE_URL = "postgresql://ann:hunter2@db.example.test/rollbook";
const DEPLOYED = { [URL_NAME]: DATABASE_URL, [KEY_NAME]: "k".repeat(24) };

const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));

/** Runs the script against a stand-in for SSM and Lambda, with a `serverless` that only takes notes. */
async function deploy({ stored = {}, env = {}, args = [], instances = 1000, fault = "" }) {
  const parameters = { ...stored };
  const isUpgrade = URL_NAME in stored;
  const notes = join(folder, "notes");
  const note = (step) => writeFileSync(notes, `${step}\n`, { flag: "a" });
  const json = (body, headers = {}, status = 200) => ({
    status,
    headers,
    body: JSON.stringify(body),
  });
  const aws = await serve(({ url, headers }, body) => {
    if (headers["x-amz-target"] === "AmazonSSM.GetParameters") {
      return json({
        Parameters: Object.entries(parameters).map(([Name, Value]) => ({ Name, Value })),
      });
    }
    if (headers["x-amz-target"] === "AmazonSSM.PutParameter") {
      const { Name, Value, Type } = JSON.parse(body);
      parameters[Name] = Value;
      note(`store ${Type}`);
      return json({});
    }
    if (url.includes("account-settings")) {
      return json({ AccountLimit: { ConcurrentExecutions: instances } });
    }
    if (url.endsWith("rollbook-prod-migrate/code")) {
      if (!isUpgrade) return json({}, { "x-amzn-errortype": "ResourceNotFoundException" }, 404);
      note("update migrate");
    }
    if (url.endsWith("rollbook-prod-migrate/invocations")) {
      note("migrate");
      return fault
        ? json({ errorMessage: fault }, { "x-amz-function-error": "Unhandled" })
        : json({ applied: [] });
    }
    return json({ Configuration: { LastUpdateStatus: "Successful" } });
  });

  mkdirSync(join(folder, ".serverless"), { recursive: true });
  writeFileSync(join(folder, ".serverless/rollbook.zip"), "zip");
  writeFileSync(notes, "");
  const serverless = '#!/bin/sh\necho "$1" $ROLLBOOK_CONCURRENCY >> notes\n';
  writeFileSync(join(folder, "serverless"), serverless, { mode: 0o755 });
  const script = [join(ROOT, "node_modules/tsx/dist/cli.mjs"), join(ROOT, "scripts/deploy.ts")];
  const PATH = folder + delimiter + process.env.PATH;
  const options = { cwd: folder, env: { ...awsAt(aws), HOME: folder, PATH, ...env } };
  const outcome = await new Promise((resolve) =>
    execFile(process.execPath, [...script, ...args], options, (error, stdout, stderr) =>
      resolve({ failed: error !== null, output: stdout + stderr }),
    ),
  );
  return { ...outcome, parameters, steps: readFileSync(notes, "utf8").trim().split("\n") };
}

(process.platform === "win32" ? describe.skip : describe)("npm run deploy", () => {
  test("first stores the secrets and shows neither, and reserves nothing in a new account", async () => {
    const { failed, steps, parameters, output } = await deploy({
      env: { DATABASE_URL },
      instances: 10,
    });

    expect({ failed, steps }).toEqual({
      failed: false,
      steps: [
        "package unreserved",
        "store SecureString",
        "store SecureString",
        "deploy unreserved",
        "migrate",
      ],
    });
    expect(parameters).toEqual({
      [URL_NAME]: DATABASE_URL,
      [KEY_NAME]: expect.stringMatching(/^rb_/),
    });
    expect(output).not.toMatch(/hunter2|rb_/);
  });

  test("migrates before it upgrades, and keeps the secrets", async () => {
    expect(await deploy({ stored: DEPLOYED })).toMatchObject({
      failed: false,
      steps: ["package", "update migrate", "migrate", "deploy", "migrate"],
      parameters: DEPLOYED,
    });
  });

  test("leaves the API as it was if a migration fails", async () => {
    expect(await deploy({ stored: DEPLOYED, fault: "No room." })).toMatchObject({
      failed: true,
      steps: ["package", "update migrate", "migrate"],
      output: expect.stringContaining("The database was not migrated: No room."),
    });
  });

  test("asks for the database the first time", async () => {
    expect(await deploy({})).toMatchObject({
      failed: true,
      steps: ["package"],
      output: expect.stringContaining("Set DATABASE_URL for the first deployment."),
    });
  });

  test("changes the database only when told to", async () => {
    const env = { DATABASE_URL: "postgresql://127.0.0.1/development" };

    expect(await deploy({ stored: DEPLOYED, env })).toMatchObject({
      failed: true,
      parameters: DEPLOYED,
      output: expect.stringContaining("Unset it, or pass --replace-secrets."),
    });
    expect(await deploy({ stored: DEPLOYED, env, args: ["--replace-secrets"] })).toMatchObject({
      failed: false,
      parameters: { ...DEPLOYED, [URL_NAME]: env.DATABASE_URL },
    });
  });
});
