import {
  DeleteParameterCommand,
  GetParametersCommand,
  PutParameterCommand,
  type SSMClient,
} from "@aws-sdk/client-ssm";
import { newSecret } from "../../src/core/keys.ts";
import { parseAddress } from "../../src/database/url.ts";

const NAMES = ["DATABASE_URL", "DATABASE_CA_CERT", "ROLLBOOK_OPERATOR_KEY"] as const;
/** The most that an advanced SSM parameter holds. A standard one, which is free, holds half of it. */
const PARAMETER_BYTES = 8192;

type Secrets = Partial<Record<(typeof NAMES)[number], string>>;

/** Throws if SSM could not hold these secrets, or a function could not connect with them. */
export function checkSecrets({ DATABASE_URL, DATABASE_CA_CERT }: Secrets): void {
  if (DATABASE_CA_CERT && Buffer.byteLength(DATABASE_CA_CERT) > PARAMETER_BYTES) {
    throw new Error(
      `DATABASE_CA_CERT is over the ${PARAMETER_BYTES} bytes that SSM holds. Give only the root that signed the database's certificate. ` +
        "For RDS and Aurora, unset it: the functions already trust Amazon's roots.",
    );
  }
  if (!DATABASE_URL) return;
  if (/[?&]ssl(rootcert|cert|key)=(?!system\b)/.test(DATABASE_URL)) {
    throw new Error(
      "DATABASE_URL names a certificate file, which the functions will not have. Put the authority's certificate in DATABASE_CA_CERT.",
    );
  }
  parseAddress(DATABASE_URL, DATABASE_CA_CERT);
}

/**
 * Stores the given secrets under an SSM path, and makes an operator key if there is none. A stored
 * secret is replaced only on request, because the shell's may belong to a development database.
 * Returns the function that puts back what was there.
 */
export async function storeSecrets(
  ssm: SSMClient,
  path: string,
  given: Secrets,
  mayReplace: boolean,
): Promise<() => Promise<void>> {
  const stored = await readStored(ssm, path);
  const wanted: Secrets = { ROLLBOOK_OPERATOR_KEY: newSecret(), ...stored, ...given };
  if (!wanted.DATABASE_URL) {
    throw new Error(
      `${path}/DATABASE_URL is not in SSM. Set DATABASE_URL for the first deployment.`,
    );
  }
  checkSecrets(wanted);
  const changed = NAMES.filter((name) => wanted[name] !== stored[name]);
  const replaced = changed.find((name) => stored[name]);
  if (replaced && !mayReplace) {
    throw new Error(
      `This shell's ${replaced} is not the one in ${path}/${replaced}. Unset it, or pass --replace-secrets.`,
    );
  }
  for (const name of changed) await write(ssm, `${path}/${name}`, wanted[name], mayReplace);
  return async () => {
    for (const name of changed) await write(ssm, `${path}/${name}`, stored[name], true);
  };
}

/** Without a value, the parameter is deleted. */
async function write(
  ssm: SSMClient,
  Name: string,
  Value: string | undefined,
  Overwrite: boolean,
): Promise<void> {
  if (Value === undefined) {
    await ssm.send(new DeleteParameterCommand({ Name }));
    console.log(`Deleted ${Name}.`);
    return;
  }
  // SSM then uses the paid tier only for a value that the free one cannot hold.
  const Tier = "Intelligent-Tiering";
  await ssm.send(new PutParameterCommand({ Name, Value, Type: "SecureString", Tier, Overwrite }));
  console.log(`Stored ${Name}.`);
}

async function readStored(ssm: SSMClient, path: string): Promise<Secrets> {
  const Names = NAMES.map((name) => `${path}/${name}`);
  const { Parameters = [] } = await ssm.send(
    new GetParametersCommand({ Names, WithDecryption: true }),
  );
  return Object.fromEntries(Parameters.map(({ Name, Value }) => [Name?.split("/").at(-1), Value]));
}
