// Deploys to AWS: `DATABASE_URL=… npm run deploy`. docs/deploy.md has the settings.
import { LambdaClient } from "@aws-sdk/client-lambda";
import { SSMClient } from "@aws-sdk/client-ssm";
import { program } from "commander";
import { readSettings } from "../src/settings.ts";
import { canReserve, throttleWarnings } from "./deploy/concurrency.ts";
import { runMigrations, updateCode } from "./deploy/functions.ts";
import { checkSecrets, storeSecrets } from "./deploy/secrets.ts";
import { deployStack, packageStack, ZIP_FILE } from "./deploy/stack.ts";

interface Options {
  stage: string;
  replaceSecrets?: boolean;
  migrateLast?: boolean;
}

async function deploy({ stage, replaceSecrets = false, migrateLast }: Options): Promise<void> {
  if (!/^[a-z0-9-]{1,20}$/.test(stage)) {
    throw new Error(`A stage is up to 20 lower-case letters, digits and dashes, not "${stage}".`);
  }
  const { env } = process;
  const usesSsm = env.ROLLBOOK_SECRET_STORE !== "secretsmanager";
  if (replaceSecrets && !usesSsm) {
    throw new Error(
      `--replace-secrets writes only to SSM. Change the secrets under rollbook/${stage}/ in Secrets Manager, and deploy without it.`,
    );
  }
  const settings = readSettings();
  if (usesSsm) checkSecrets(settings);

  const ssm = new SSMClient();
  const lambda = new LambdaClient();
  const migrateFunction = `rollbook-${stage}-migrate`;
  const secretsPath = `/rollbook/${stage}`;

  env.AWS_REGION = await ssm.config.region().catch(() => {
    throw new Error("No AWS region is set. Set AWS_REGION to the one nearest the database.");
  });
  env.ROLLBOOK_DEPLOYED_AT = new Date().toISOString();
  // The template splits this list at commas only, but the setting may also have spaces.
  env.ROLLBOOK_CORS_ORIGINS = settings.ROLLBOOK_CORS_ORIGINS?.filter(Boolean).join() ?? "*";

  await packageForAccount(lambda, stage);
  const restoreSecrets = usesSsm
    ? await storeSecrets(ssm, secretsPath, settings, replaceSecrets)
    : undefined;

  // In an upgrade the database goes first, so that new code never meets old tables.
  try {
    if (!migrateLast && (await updateCode(lambda, migrateFunction, ZIP_FILE))) {
      await runMigrations(lambda, migrateFunction);
    }
  } catch (error) {
    console.error((error as Error).message);
    // Each instance that starts reads the secrets, so a mistyped one would soon stop the API.
    await restoreSecrets?.();
    throw new Error(
      "The API and its secrets are as they were. If it needs new network settings first, pass --migrate-last.",
    );
  }
  deployStack(stage);
  await runMigrations(lambda, migrateFunction);

  console.log("\nRollbook is deployed at the endpoint above.");
  if (usesSsm) {
    console.log(
      `Read its operator key with:\n  aws ssm get-parameter --region ${env.AWS_REGION} --name ${secretsPath}/ROLLBOOK_OPERATOR_KEY --with-decryption --query Parameter.Value --output text`,
    );
  }
}

/** Packages the stack with its caps, or without them if the account can reserve no concurrency. */
async function packageForAccount(lambda: LambdaClient, stage: string): Promise<void> {
  const capacity = packageStack(stage);
  if (await canReserve(lambda, capacity)) {
    for (const warning of throttleWarnings(capacity)) console.warn(warning);
  } else {
    console.log("This account cannot reserve concurrency, so its own low limit is the cap.");
    process.env.ROLLBOOK_CONCURRENCY = "unreserved";
    packageStack(stage);
  }
}

/** Without `--`, npm keeps the options for itself, so `--stage=test` would deploy to prod. */
function refuseOptionsKeptByNpm(): void {
  for (const option of program.options) {
    if (process.env[`npm_config_${option.name().replaceAll("-", "_")}`] === undefined) continue;
    program.error(`npm kept ${option.long} for itself. Write: npm run deploy -- ${option.flags}`);
  }
}

program
  .name("npm run deploy --")
  .option("--stage <name>", "which installation", "prod")
  .option("--replace-secrets", "overwrite the stored secrets with this shell's")
  .option("--migrate-last", "deploy before migrating, as when the network settings change")
  .action((options: Options) => deploy(options).catch(({ message }) => program.error(message)));
refuseOptionsKeptByNpm();
await program.parseAsync();
