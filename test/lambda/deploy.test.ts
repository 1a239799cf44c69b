import { execFile } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { linkFolder, ROOT, scratchFolder } from "../support/process.ts";
import { Account } from "./account.ts";
import { awsAt, homeAt } from "./functions.ts";

const URL_NAME = "/rollbook/prod/DATABASE_URL";
const KEY_NAME = "/rollbook/prod/ROLLBOOK_OPERATOR_KEY";
const CA_NAME = "/rollbook/prod/DATABASE_CA_CERT";
const DATABASE_URL = "postgresql://ann:hunter2@db.example.test/rollbook";
const SECRETS = { [URL_NAME]: DATABASE_URL, [KEY_NAME]: "k".repeat(24) };
const SCRIPT = [join(ROOT, "node_modules/tsx/dist/cli.mjs"), join(ROOT, "scripts/deploy.ts")];

// The script runs in a copy, because other tests write to the checkout's .serverless folder.
const folder = scratchFolder();
const cwd = join(folder, "checkout");
beforeAll(() => {
  for (const path of ["serverless.yml", "scripts/offline.cjs", "prisma/migrations"]) {
    cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
  }
  linkFolder(join(ROOT, "node_modules"), join(folder, "node_modules"));
});
afterAll(() => rmSync(folder, { recursive: true }));

/** Runs the script, and with it the real `serverless`, against a stand-in for the account. */
async function deploy(account, settings = {}, ...args) {
  account.steps = [];
  const aws = awsAt(await account.start());
  const env = { ...aws, ...homeAt(folder), SLS_AWS_MONITORING_FREQUENCY: "1", ...settings };
  return new Promise((resolve) =>
    execFile(process.execPath, [...SCRIPT, ...args], { cwd, env }, (error, stdout, stderr) =>
      resolve({ failed: error !== null, output: stdout + stderr, steps: account.steps }),
    ),
  );
}

/** An account that holds an earlier deployment, with the default caps. */
function deployed(changes = {}) {
  const functions = Object.fromEntries(
    Object.entries({ api: 20, socket: 20, publish: 5, solve: 1, migrate: undefined }).map(
      ([name, reserved]) => [`rollbook-prod-${name}`, { State: "Active", reserved }],
    ),
  );
  const parameters = { ...SECRETS };
  return Object.assign(new Account(), { template: {}, functions, parameters, ...changes });
}

const capsOf = ({ functions }) => Object.values(functions).map(({ reserved }) => reserved);

/** Real certificates, of at least this many bytes in all. */
function bundleOf(bytes) {
  return rootCertificates.reduce((text, next) => (text.length < bytes ? `${text}\n${next}` : text));
}

describe("a first deployment", () => {
  test("stores the secrets unseen, reserves nothing in a new account, and waits to migrate", async () => {
    const account = Object.assign(new Account(), { concurrency: 10 });
    const DATABASE_CA_CERT = bundleOf(4097);
    const outcome = await deploy(account, { DATABASE_URL, DATABASE_CA_CERT });

    expect(outcome).toEqual({
      failed: false,
      output: expect.stringContaining("https://api.example.test"),
      steps: [
        ...Array(3).fill("store SecureString"),
        "create stack",
        "update stack",
        "invoke migrate",
      ],
    });
    expect(account.parameters).toEqual({
      [URL_NAME]: DATABASE_URL,
      [CA_NAME]: DATABASE_CA_CERT,
      [KEY_NAME]: expect.stringMatching(/^rb_/),
    });
    expect(capsOf(account)).toEqual(Array(5).fill(undefined));
    expect(outcome.output).not.toMatch(/hunter2|rb_/);
  });

  test.each([
    ["no database", { DATABASE_URL: "" }, "Set DATABASE_URL for the first deployment."],
    [
      "a URL that cannot be parsed",
      { DATABASE_URL: "postgresql://ann:hunter2#1@db.example.test/rollbook" },
      "DATABASE_URL is not a valid URL.",
    ],
    [
      "a certificate file on this machine",
      { DATABASE_URL: `${DATABASE_URL}?sslrootcert=serverless.yml` },
      "Put the authority's certificate in DATABASE_CA_CERT.",
    ],
    [
      "more certificates than SSM holds",
      { DATABASE_CA_CERT: bundleOf(8193) },
      "DATABASE_CA_CERT is over the 8192 bytes that SSM holds.",
    ],
  ])("with %s stores and creates nothing", async (_, settings, reason) => {
    const outcome = await deploy(new Account(), { DATABASE_URL, ...settings });

    expect(outcome).toEqual({ failed: true, steps: [], output: expect.stringContaining(reason) });
    expect(outcome.output).not.toContain("hunter2");
  });
});

describe("a later deployment", () => {
  test("reactivates `migrate` and runs it first, and counts its own reservations as free", async () => {
    const account = deployed({ reservedByOthers: 854 });
    account.functions["rollbook-prod-migrate"].State = "Inactive";
    const outcome = await deploy(account, {
      ROLLBOOK_CORS_ORIGINS: "https://a.example.test https://b.example.test",
    });

    expect(outcome).toEqual({
      failed: false,
      output: expect.not.stringContaining("throttle"),
      steps: ["update migrate", "invoke migrate", "update stack", "invoke migrate"],
    });
    expect(account.parameters).toEqual(SECRETS);
    expect(capsOf(account)).toEqual([20, 20, 5, 1, undefined]);
    expect(account.template.Resources.HttpApi.Properties.CorsConfiguration.AllowOrigins).toEqual({
      "Fn::Split": [",", "https://a.example.test,https://b.example.test"],
    });
  });

  test("changes nothing if the caps do not fit the unreserved concurrency", async () => {
    const account = deployed({ reservedByOthers: 850 });

    expect(await deploy(account, { ROLLBOOK_API_INSTANCES: "26" })).toEqual({
      failed: true,
      steps: [],
      output: expect.stringContaining(
        "add up to 52 instances, but this account can reserve only 50.",
      ),
    });
  });

  // This is how npm passes on an option that does not follow `--`.
  test.each([
    ["--stage", { npm_config_stage: "test" }],
    ["--migrate-last", { npm_config_migrate_last: "true" }],
  ])("changes nothing if npm kept %s for itself", async (option, settings) => {
    expect(await deploy(deployed(), settings)).toEqual({
      failed: true,
      steps: [],
      output: expect.stringContaining(`npm run deploy -- ${option}`),
    });
  });

  test("changes the database only when told to", async () => {
    const account = deployed();

    expect(await deploy(account, { DATABASE_URL: "postgresql://127.0.0.1/development" })).toEqual({
      failed: true,
      steps: [],
      output: expect.stringContaining("Unset it, or pass --replace-secrets."),
    });
  });

  test("refuses to replace a secret in Secrets Manager, which it never writes", async () => {
    const settings = { DATABASE_URL, ROLLBOOK_SECRET_STORE: "secretsmanager" };

    expect(await deploy(deployed(), settings, "--replace-secrets")).toEqual({
      failed: true,
      steps: [],
      output: expect.stringContaining("--replace-secrets writes only to SSM."),
    });
  });

  test("replaces a secret, and warns of a throttle above the caps", async () => {
    const account = deployed();
    const settings = { DATABASE_URL: `${DATABASE_URL}2`, ROLLBOOK_THROTTLE_RATE: "460" };
    const outcome = await deploy(account, settings, "--replace-secrets");

    expect(outcome).toEqual({
      failed: false,
      steps: [
        "store SecureString",
        "update migrate",
        "invoke migrate",
        "update stack",
        "invoke migrate",
      ],
      output: expect.stringContaining(
        "rollbook-prod-api can serve 200 requests a second, but the throttle lets in 460. Raise its cap to 46",
      ),
    });
    expect(account.parameters).toEqual({ ...SECRETS, [URL_NAME]: settings.DATABASE_URL });
  });

  test("stops at a failed migration, and leaves the API the secrets that it had", async () => {
    const account = deployed({ migrationError: "No room." });
    const settings = { DATABASE_URL: `${DATABASE_URL}2`, DATABASE_CA_CERT: rootCertificates[0] };

    expect(await deploy(account, settings, "--replace-secrets")).toEqual({
      failed: true,
      steps: [
        ...Array(2).fill("store SecureString"),
        "update migrate",
        "invoke migrate",
        "store SecureString",
        "delete parameter",
      ],
      output: expect.stringContaining("The database was not migrated: No room."),
    });
    expect(account.parameters).toEqual(SECRETS);
  });
});
