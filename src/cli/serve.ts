import { networkInterfaces } from "node:os";
import type { Services } from "../core/context.ts";
import { logAsJson } from "../core/log.ts";
import { SignIn } from "../core/sign-in.ts";
import { openDatabase } from "../database/open.ts";
import { startServer } from "../local/server.ts";
import { solverInThread } from "../local/solver.ts";
import { readSettings } from "../settings.ts";
import { keptOperatorKey, type OperatorKey } from "./operator-key.ts";
import { PUBLIC_DIR, SOLVER_THREAD } from "./paths.ts";

const EVERY_ADDRESS = "0.0.0.0";

export async function serve({ lan }: { lan?: boolean }): Promise<void> {
  const settings = readSettings();
  const host = lan ? EVERY_ADDRESS : settings.HOST;
  const sharedHost = lan ? lanAddress() : undefined;
  const database = await openDatabase({
    databaseUrl: settings.DATABASE_URL,
    certificateAuthority: settings.DATABASE_CA_CERT,
    dataDir: settings.ROLLBOOK_DATA_DIR,
  });
  try {
    const operatorKey = await keptOperatorKey(settings);
    const services: Services = {
      database,
      operatorKey: operatorKey.secret,
      signIn: SignIn.from(settings),
      log: logAsJson,
    };
    const server = await startServer(services, {
      host,
      port: settings.PORT,
      rateLimit: settings.ROLLBOOK_RATE_LIMIT,
      corsOrigins: settings.ROLLBOOK_CORS_ORIGINS,
      publicDir: PUBLIC_DIR,
      solver: settings.ROLLBOOK_SOLVING === "on" ? solverInThread(SOLVER_THREAD) : undefined,
    }).catch(explainBusyPort);
    if (sharedHost) services.shareUrl = urlOf(sharedHost, server.port);
    const stopped = stopSignal();
    console.log(
      welcome(
        urlOf(host === EVERY_ADDRESS ? "127.0.0.1" : host, server.port),
        services.shareUrl,
        operatorKey,
      ),
    );
    await stopped;
    await server.close();
  } finally {
    await database.close();
  }
}

/** The listeners stay, because under npm one Ctrl-C can arrive twice: from the terminal, and from npm. */
function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
}

function urlOf(host: string, port: number): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}

/** Home routers hand out 192.168 addresses; a VPN or a container bridge usually has another. */
function lanAddress(): string {
  const addresses = Object.values(networkInterfaces())
    .flatMap((entries) => entries ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address);
  const address = addresses.find((address) => address.startsWith("192.168.")) ?? addresses[0];
  if (!address)
    throw new Error("This computer is on no network. Join the Wi-Fi, or leave out --lan.");
  return address;
}

function explainBusyPort(error: NodeJS.ErrnoException & { port?: number }): never {
  if (error.code !== "EADDRINUSE") throw error;
  throw new Error(
    `Port ${error.port} is in use. Stop the program that has it, or set PORT to another.`,
  );
}

/** The operator's key is shown only on a terminal, since other output tends to end up in a log. */
function welcome(
  url: string,
  shareUrl: string | undefined,
  { secret, keptIn }: OperatorKey,
): string {
  const isShown = process.stdout.isTTY && keptIn !== undefined;
  return [
    `Rollbook is listening on ${url}`,
    "",
    `  Start a league    ${url}/${isShown ? `#operator=${secret}` : ""}`,
    ...(shareUrl ? [`  From a phone      ${shareUrl}/`] : []),
    `  Try GraphQL       ${url}/graphql`,
    `  REST reference    ${url}/docs`,
    `  Operator key      ${keptIn ? `kept in ${keptIn}` : "set by ROLLBOOK_OPERATOR_KEY"}`,
    "",
  ].join("\n");
}
