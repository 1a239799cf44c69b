import { GetParametersCommand, PutParameterCommand, type SSMClient } from "@aws-sdk/client-ssm";
import { newSecret } from "../../src/core/keys.ts";
import { readSettings } from "../../src/settings.ts";

const NAMES = ["DATABASE_URL", "ROLLBOOK_OPERATOR_KEY"] as const;

/**
 * Puts this shell's secrets under an SSM path, and makes an operator key if there is none.
 * A stored secret is replaced only on request: the shell's may belong to a database for development.
 */
export async function storeSecrets(
  ssm: SSMClient,
  path: string,
  mayReplace: boolean,
): Promise<void> {
  const given = readSettings();
  const { Parameters = [] } = await ssm.send(
    new GetParametersCommand({
      Names: NAMES.map((name) => `${path}/${name}`),
      WithDecryption: true,
    }),
  );
  const changes = NAMES.flatMap((name) => {
    const Name = `${path}/${name}`;
    const stored = Parameters.find((parameter) => parameter.Name === Name)?.Value;
    const Value = given[name] ?? stored ?? (name === "DATABASE_URL" ? undefined : newSecret());
    if (!Value) throw new Error(`${Name} is not in SSM. Set ${name} for the first deployment.`);
    if (Value === stored) return [];
    if (stored && !mayReplace) {
      throw new Error(
        `This shell's ${name} is not the one in ${Name}. Unset it, or pass --replace-secrets.`,
      );
    }
    return [{ Name, Value }];
  });
  for (const change of changes) {
    await ssm.send(
      new PutParameterCommand({ ...change, Type: "SecureString", Overwrite: mayReplace }),
    );
    console.log(`Stored ${change.Name}.`);
  }
}
