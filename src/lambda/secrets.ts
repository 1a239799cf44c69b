import { callAws, endpointOf } from "./aws.ts";

/** Reads those of the named parameters that exist under a path. SSM also fronts Secrets Manager. */
export async function readSecrets(
  path: string,
  names: readonly string[],
): Promise<Record<string, string>> {
  const { status, body } = await callAws("ssm", endpointOf("ssm"), {
    headers: {
      "Content-Type": "application/x-amz-json-1.1",
      "X-Amz-Target": "AmazonSSM.GetParameters",
    },
    body: JSON.stringify({ Names: names.map((name) => `${path}/${name}`), WithDecryption: true }),
  }).catch((cause) => {
    throw new Error("SSM did not answer. In a VPC, the subnets need a NAT gateway.", { cause });
  });
  if (status !== 200) {
    // The rest of AWS's message names the account, and callers see this one.
    const reason = /"__type"\s*:\s*"([^"]+)"/.exec(body)?.[1] ?? `status ${status}`;
    throw new Error(`SSM refused to read the secrets under ${path}: ${reason}.`);
  }
  const { Parameters } = JSON.parse(body) as { Parameters: { Name: string; Value: string }[] };
  return Object.fromEntries(Parameters.map(({ Name, Value }) => [Name.split("/").at(-1), Value]));
}
