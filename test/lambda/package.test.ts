import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { unzipSync } from "fflate";
import { SOLVE_TIMEOUT_MS } from "../../src/kinds/farkle/solutions/orders.ts";
import { KEEP_ACTIVE } from "../../src/lambda/keep-active.ts";
import { createEmptyPostgres, describeOnPostgres } from "../support/database.ts";
import { node24, ROOT, scratchFolder } from "../support/process.ts";
import { OPERATOR_KEY } from "../support/rollbook.ts";
import { exactChances, SHORT_GAME } from "../support/solver.ts";
import { tryRoster, workbook } from "../transfer/sheets.ts";
import { awsAt, homeAt, LambdaFunction, SERVERLESS, serve } from "./functions.ts";

/** These are in the package, but only the requests that need them may load them. */
const LOADED_ON_FIRST_USE = [
  "jose",
  "@prisma/client",
  "read-excel-file",
  "jschardet",
  "iconv-lite",
  "fflate",
  "fastest-levenshtein",
];

const run = promisify(execFile);
const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));

async function packageAs(name, settings = {}) {
  const awsCalls = [];
  const aws = await serve(({ url }) => {
    awsCalls.push(url);
    return { status: 400 };
  });
  await run(process.execPath, [SERVERLESS, "package", "--package", join(folder, name)], {
    cwd: ROOT,
    env: { ...awsAt(aws), ...homeAt(folder), ...settings },
  });
  expect(awsCalls).toEqual([]);
  const read = (file) => readFileSync(join(folder, name, file), "utf8");
  const template = JSON.parse(read("cloudformation-template-update-stack.json"));
  const all = (type) =>
    Object.values(template.Resources).flatMap(({ Type, Properties }) =>
      Type === `AWS::${type}` ? [Properties] : [],
    );
  const statements = all("IAM::Role")[0].Policies[0].PolicyDocument.Statement;
  return {
    template,
    all,
    statements,
    text: JSON.stringify(template) + read("serverless-state.json"),
  };
}

function unzipTo(name) {
  const files = unzipSync(readFileSync(join(folder, "standard/rollbook.zip")));
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name, path)), { recursive: true });
    writeFileSync(join(folder, name, path), bytes);
  }
  return join(folder, name);
}

/** Deletes every file that holds code from those libraries, and fails if one of them is not there. */
function deleteWhatLoadsOnFirstUse(cwd) {
  const { outputs } = JSON.parse(readFileSync(join(ROOT, "dist/lambda/metafile.json"), "utf8"));
  const files = LOADED_ON_FIRST_USE.flatMap((library) => {
    const holders = Object.keys(outputs).filter((file) =>
      Object.keys(outputs[file].inputs).some((input) => input.includes(`node_modules/${library}/`)),
    );
    expect([library, holders]).not.toEqual([library, []]);
    return holders;
  });
  for (const file of new Set(files)) rmSync(join(cwd, file));
}

let standard: Awaited<ReturnType<typeof packageAs>>;
beforeAll(async () => {
  standard = await packageAs("standard");
});

describe("the template, with no settings", () => {
  test("runs `api` on Node 24 and arm64 behind an HTTP API, with Amazon's root certificates", () => {
    expect(standard.template.Resources.ApiLambdaFunction.Properties).toMatchObject({
      Runtime: "nodejs24.x",
      Architectures: ["arm64"],
      Environment: { Variables: { NODE_EXTRA_CA_CERTS: "/var/runtime/ca-cert.pem" } },
    });
    expect(
      standard
        .all("ApiGatewayV2::Route")
        .map(({ RouteKey }) => RouteKey)
        .sort(),
    ).toEqual(["$connect", "$default", "$default", "$disconnect"]);
  });

  test("caps instances, requests and the age of logs", () => {
    const { all } = standard;
    const throttle = { ThrottlingRateLimit: 200, ThrottlingBurstLimit: 400 };

    expect(all("Lambda::Function").map((each) => each.ReservedConcurrentExecutions)).toEqual([
      20,
      20,
      5,
      1,
      undefined,
    ]);
    expect(all("ApiGatewayV2::Stage").map((each) => each.DefaultRouteSettings)).toEqual([
      throttle,
      throttle,
    ]);
    expect(all("Logs::LogGroup").map((each) => each.RetentionInDays)).toEqual(Array(5).fill(30));
  });

  test("stops `solve` before another solver may take its order", () => {
    const { Timeout } = standard.template.Resources.SolveLambdaFunction.Properties;
    expect(Timeout * 1000).toBe(SOLVE_TIMEOUT_MS);
  });

  test("lets only this stack's APIs and schedule invoke the functions", () => {
    const { template, all } = standard;

    expect(all("Lambda::Permission").filter(({ SourceArn }) => !SourceArn)).toEqual([]);
    expect(
      template.Resources.SocketLambdaPermissionWebsockets.Properties.SourceArn["Fn::Sub"],
    ).toMatch(/:execute-api:.*AccountId}:\${WebsocketsApi}\//);
  });

  test("has API Gateway add the CORS headers itself", () => {
    expect(standard.template.Resources.HttpApi.Properties.CorsConfiguration).toMatchObject({
      AllowOrigins: { "Fn::Split": [",", "*"] },
      AllowMethods: ["*"],
      AllowHeaders: ["authorization", "*"],
      ExposeHeaders: ["*"],
    });
  });

  test("keeps every function active, if they are in a VPC", () => {
    const { Resources } = standard.template;
    const { Condition, Properties } = Resources.KeepActive;
    const functions = Object.keys(Resources).filter((id) => id.endsWith("LambdaFunction"));
    expect([Condition, Properties.ScheduleExpression]).toEqual(["InVpc", "rate(1 day)"]);
    expect(functions).toHaveLength(5);

    for (const id of functions) {
      expect(Properties.Targets).toContainEqual(
        expect.objectContaining({
          Arn: { "Fn::GetAtt": [id, "Arn"] },
          Input: JSON.stringify(KEEP_ACTIVE),
        }),
      );
      expect(Resources[id.replace("LambdaFunction", "KeepActivePermission")]).toMatchObject({
        Condition,
        Properties: { FunctionName: { Ref: id }, Principal: "events.amazonaws.com" },
      });
      expect(Resources[id].Properties.Environment.Variables.ROLLBOOK_KEPT_ACTIVE).toEqual({
        "Fn::If": [Condition, "true", ""],
      });
    }
  });

  test("allows only what the functions do, and only on this stage's own resources", () => {
    const { all, statements } = standard;

    expect(all("IAM::Role")).toHaveLength(1);
    expect(statements.flatMap(({ Action }) => Action)).toEqual([
      "logs:CreateLogStream",
      "logs:PutLogEvents",
      "ssm:GetParameters",
      "lambda:InvokeFunction",
      "execute-api:ManageConnections",
    ]);
    for (const resource of statements.flatMap(({ Resource }) => Resource)) {
      expect(resource["Fn::Sub"]).toMatch(/AccountId}:.*(rollbook[-/]prod|WebsocketsApi}\/prod)/);
    }
  });
});

test("settings reach the template, and secrets never do", async () => {
  const { template, all, statements, text } = await packageAs("tuned", {
    DATABASE_URL: "postgresql://ann:hunter2@db.example.test/rollbook",
    ROLLBOOK_OPERATOR_KEY: OPERATOR_KEY,
    ROLLBOOK_SECRET_STORE: "secretsmanager",
    ROLLBOOK_CONCURRENCY: "unreserved",
    ROLLBOOK_MEMORY_MB: "1024",
    ROLLBOOK_LOG_DAYS: "7",
    ROLLBOOK_OIDC_ISSUER: "https://tenant.example.test/",
    ROLLBOOK_OIDC_AUDIENCE: "web,phone",
    ROLLBOOK_SUBNET_IDS: "subnet-1,subnet-2",
    ROLLBOOK_SECURITY_GROUP_IDS: "sg-1",
  });

  expect(text).not.toMatch(new RegExp(`hunter2|${OPERATOR_KEY}`));
  expect(statements[1].Action).toContain("secretsmanager:GetSecretValue");
  expect(all("Logs::LogGroup")[0].RetentionInDays).toBe(7);
  expect(template.Conditions.InVpc).toEqual({
    "Fn::Not": [{ "Fn::Equals": ["subnet-1,subnet-2", ""] }],
  });
  for (const each of all("Lambda::Function")) {
    expect(each).not.toHaveProperty("ReservedConcurrentExecutions");
    expect(each.MemorySize).toBe(each.FunctionName.endsWith("-solve") ? 1769 : 1024);
    expect(each.Environment.Variables).toMatchObject({
      ROLLBOOK_OIDC_ISSUER: "https://tenant.example.test/",
      ROLLBOOK_OIDC_AUDIENCE: "web,phone",
    });
    expect(each.Environment.Variables.ROLLBOOK_SECRETS).toBe(
      "/aws/reference/secretsmanager/rollbook/prod",
    );
    expect(each.VpcConfig["Fn::If"][1]).toEqual({
      SubnetIds: { "Fn::Split": [",", "subnet-1,subnet-2"] },
      SecurityGroupIds: { "Fn::Split": [",", "sg-1"] },
    });
  }
});

test("every function starts without the libraries that load on first use", async () => {
  const cwd = unzipTo("trimmed");
  deleteWhatLoadsOnFirstUse(cwd);

  for (const { Handler } of standard.all("Lambda::Function")) {
    expect(await new LambdaFunction(Handler, {}, { cwd }).invoke(KEEP_ACTIVE)).toBeNull();
  }
});

describeOnPostgres("the unzipped package (needs TEST_DATABASE_URL, and npm for Node 24)", () => {
  test("migrates an empty database and plays, on Node 24 and outside the checkout", async () => {
    const cwd = unzipTo("task");
    const execPath = await node24();
    expect((await run(execPath, ["--version"])).stdout).toMatch(/^v24\./);
    const { url, drop } = await createEmptyPostgres();
    const env = { DATABASE_URL: url, ROLLBOOK_OPERATOR_KEY: OPERATOR_KEY };
    const start = (name, more = {}) => {
      const { Handler } = standard.template.Resources[`${name}LambdaFunction`].Properties;
      return new LambdaFunction(Handler, { ...env, ...more }, { cwd, execPath });
    };

    try {
      const migrate = start("Migrate");
      expect((await migrate.invoke()).applied).toContain("0001_initial");
      expect(await migrate.invoke()).toEqual({ applied: [] });

      const rollbook = await start("Api").behindGateway();
      const league = await rollbook.league("Ann Bea");
      const { id: gameId } = await league.buncoWonBy("Bea Ann");
      expect((await league.standings())[0]).toMatchObject({ player: { name: "Bea" }, gamesWon: 1 });
      for (const path of ["/docs", "/openapi.json", `${league.path}/standings.csv?kind=BUNCO`]) {
        expect([path, (await league.fetch("GET", path)).status]).toEqual([path, 200]);
      }

      // The libraries that load on first use work in their bundled form.
      const workbookRoster = await workbook({ Roster: [["Name"], ["Renée"]] });
      for (const file of [workbookRoster, Buffer.from("Name\r\nRen\xe9e\r\n", "latin1")]) {
        expect((await tryRoster(league, file)).newPlayers).toEqual(["Renée"]);
      }

      expect(await start("Publish").invoke({ kind: "game", id: gameId })).toBeNull();

      // `api` hands an order to `solve`, whose solution every other instance then reads.
      const solve = start("Solve");
      const solving = [];
      const lambda = await serve(({ url }, body) => {
        if (url.includes("/functions/solve/")) solving.push(solve.invoke(JSON.parse(body)));
        return { status: 202 };
      });
      const ordering = start("Api", { ...awsAt(lambda), ROLLBOOK_SOLVER: "solve" });
      const { game: duel } = await (await ordering.behindGateway())
        .as(league.key)
        .post(`${league.path}/farkle-games`, { playerIds: league.idsOf(), rules: SHORT_GAME });
      await exactChances(league.game(duel.id));
      expect(await Promise.all(solving)).toEqual([null]);

      const headers = { "sec-websocket-protocol": "graphql-ws, graphql-transport-ws" };
      const connecting = { headers, requestContext: { eventType: "CONNECT" } };
      expect(await start("Socket").invoke(connecting)).toEqual({
        statusCode: 200,
        headers: { "Sec-WebSocket-Protocol": "graphql-transport-ws" },
      });

      // A cold start is quick only as long as a night's first requests find all their code loaded.
      const started = [start("Api"), start("Api", { ROLLBOOK_KEPT_ACTIVE: "true" })];
      await Promise.all(started.map((api) => api.invoke(KEEP_ACTIVE)));
      deleteWhatLoadsOnFirstUse(cwd);
      for (const api of started) {
        const cold = (await api.behindGateway()).as(league.key);
        const { game } = await cold.post(`${league.path}/bunco-games`, {
          playerIds: league.idsOf(),
        });
        expect((await cold.game(game.id).roll("123")).game.version).toBe(1);
        expect(api.logged.filter(({ level }) => level === "error")).toEqual([]);
      }
    } finally {
      await drop();
    }
  });
});
