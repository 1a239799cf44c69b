import { readFile } from "node:fs/promises";
import {
  GetAccountSettingsCommand,
  InvokeCommand,
  type LambdaClient,
  ResourceNotFoundException,
  UpdateFunctionCodeCommand,
  waitUntilFunctionUpdatedV2,
} from "@aws-sdk/client-lambda";

/** AWS keeps 100 of an account's instances unreserved, and the default caps take 40 more. */
const ROOM_TO_RESERVE = 140;

/** A new account may run as few as ten instances in all, which is then the cap. */
export async function canReserveConcurrency(lambda: LambdaClient): Promise<boolean> {
  const { AccountLimit } = await lambda.send(new GetAccountSettingsCommand());
  return (AccountLimit?.ConcurrentExecutions ?? 0) >= ROOM_TO_RESERVE;
}

/** Says false if there is no such function yet. */
export async function updateCode(
  client: LambdaClient,
  FunctionName: string,
  zipFile: string,
): Promise<boolean> {
  try {
    const ZipFile = await readFile(zipFile);
    await client.send(new UpdateFunctionCodeCommand({ FunctionName, ZipFile }));
  } catch (error) {
    if (error instanceof ResourceNotFoundException) return false;
    throw error;
  }
  await waitUntilFunctionUpdatedV2({ client, maxWaitTime: 300 }, { FunctionName });
  return true;
}

export async function runMigrations(lambda: LambdaClient, FunctionName: string): Promise<void> {
  const { FunctionError, Payload } = await lambda.send(new InvokeCommand({ FunctionName }));
  const { applied, errorMessage } = JSON.parse(Payload?.transformToString() ?? "{}");
  if (FunctionError) throw new Error(`The database was not migrated: ${errorMessage}`);
  console.log(applied.length > 0 ? `Applied ${applied.join(", ")}.` : "No migration is pending.");
}
