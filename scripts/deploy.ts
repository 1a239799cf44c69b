// Deploys to AWS: `DATABASE_URL=… npm run deploy`. docs/deploy.md has the settings.
import { execSync } from "node:child_process";
import { LambdaClient } from "@aws-sdk/client-lambda";
import { SSMClient } from "@aws-sdk/client-ssm";
import { program } from "commander";
import { canReserveConcurrency, runMigrations, updateCode } from "./deploy/functions.ts";
import { storeSecrets } from "./deploy/secrets.ts";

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
  const ssm = new SSMClient();
  const lambda = new LambdaClient();
  const migrator = `rollbook-${stage}-migrate`;
  const secrets = `/rollbook/${stage}`;
  const usesSsm = env.ROLLBOOK_SECRET_STORE !== "secretsmanager";
  const serverless = (command: string): void => {
    execSync(`serverless ${command} --stage ${stage} --package .serverless`, { stdio: "inherit" });
  };

  env.AWS_REGION = await ssm.config.region().catch(() => {
    throw new Error("No AWS region is set. Set AWS_REGION to the one nearest the database.");
  });
  env.ROLLBOOK_DEPLOYED_AT = new Date().toISOString();
  if (!env.ROLLBOOK_CONCURRENCY && !(await canReserveConcurrency(lambda))) {
    env.ROLLBOOK_CONCURRENCY = "unreserved";
    console.log("This account cannot reserve concurrency, so its own low limit is the cap.");
  }
  serverless("package");
  if (usesSsm) await storeSecrets(ssm, secrets, replaceSecrets);

  // In an upgrade the database goes first, so that new code never meets old tables.
  if (!migrateLast && (await updateCode(lambda, migrator, ".serverless/rollbook.zip"))) {
    await runMigrations(lambda, migrator).catch(({ message }) => {
      throw new Error(
        `${message}\nThe API is as it was. If new network settings are the cure, pass --migrate-last.`,
      );
    });
  }
  serverless("deploy");
  await runMigrations(lambda, migrator);

  console.log("\nRollbook is deployed at the endpoint above.");
  if (usesSsm) {
    console.log(
      `Read its operator key with:\n  aws ssm get-parameter --region ${env.AWS_REGION} --name ${secrets}/ROLLBOOK_OPERATOR_KEY --with-decryption --query Parameter.Value --output text`,
    );
  }
}

await program
  .name("npm run deploy --")
  .option("--stage <name>", "which installation", "prod")
  .option("--replace-secrets", "overwrite the stored secrets with this shell's")
  .option("--migrate-last", "deploy before migrating, as when the network settings change")
  .action((options: Options) => deploy(options).catch(({ message }) => program.error(message)))
  .parseAsync();
