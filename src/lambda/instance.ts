import type { Services } from "../core/context.ts";
import { logAsJson } from "../core/log.ts";
import { connectPostgres } from "../database/postgres.ts";
import { readSettings, type Settings } from "../settings.ts";
import { announcer } from "./announce.ts";

const SECRETS = ["DATABASE_URL", "ROLLBOOK_OPERATOR_KEY"] as const;
/** An instance serves one request at a time, and the database must hold every instance's connections. */
const CONNECTIONS = 2;

export interface Instance {
  services: Services;
  settings: Settings;
}

/**
 * Makes what a function needs, and connects to the database, while Lambda initialises it with a
 * whole processor. A failure is not kept, so the first request after a setting is mended succeeds.
 */
export async function prepare<Ready>(
  make: (instance: Instance) => Ready,
): Promise<() => Promise<Ready>> {
  let ready: Ready | undefined;
  try {
    const instance = await openInstance();
    ready = make(instance);
    (await instance.services.database.pool.connect()).release();
  } catch {
    // The first request meets the same error, and reports it.
  }
  return async () => (ready ??= make(await openInstance()));
}

async function openInstance(): Promise<Instance> {
  const { env } = process;
  const settings = readSettings({ ...env, ...(await storedSecrets()) });
  const required = (name: (typeof SECRETS)[number]): string => {
    const secret = settings[name];
    if (secret) return secret;
    throw new Error(
      env.ROLLBOOK_SECRETS
        ? `${name} is not set. Store it as ${env.ROLLBOOK_SECRETS}/${name}.`
        : `${name} is not set. Set it, or set ROLLBOOK_SECRETS to the SSM path that holds it.`,
    );
  };
  const services: Services = {
    database: connectPostgres(required("DATABASE_URL"), { maxConnections: CONNECTIONS }),
    operatorKey: required("ROLLBOOK_OPERATOR_KEY"),
    log: logAsJson,
    webSocketUrl: env.ROLLBOOK_WEBSOCKET_URL,
    announce: env.ROLLBOOK_PUBLISHER ? announcer(env.ROLLBOOK_PUBLISHER, logAsJson) : undefined,
  };
  return { services, settings };
}

async function storedSecrets(): Promise<Record<string, string>> {
  const path = process.env.ROLLBOOK_SECRETS;
  const missing = SECRETS.filter((name) => !process.env[name]);
  if (!path || missing.length === 0) return {};
  return (await import("./secrets.ts")).readSecrets(path, missing);
}
