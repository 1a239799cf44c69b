import { fileURLToPath } from "node:url";
import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from "aws-lambda";
import { handle, type LambdaEvent } from "hono/aws-lambda";
import { isId } from "../core/context.ts";
import { logAsJson } from "../core/log.ts";
import { createApp } from "../http/app.ts";
import { problemDetails } from "../rest/problem.ts";
import { prepare } from "./instance.ts";

type Event = APIGatewayProxyEventV2;
type Result = APIGatewayProxyStructuredResultV2;

/** The bundle is in dist/lambda. */
const PUBLIC_DIR = fileURLToPath(new URL("../public", import.meta.url));

const app = await prepare(({ services, settings }) =>
  handle(
    createApp(services, {
      rateLimit: settings.ROLLBOOK_RATE_LIMIT,
      corsOrigins: settings.ROLLBOOK_CORS_ORIGINS,
      publicDir: PUBLIC_DIR,
      describe({ env }) {
        const { http, requestId } = (env as { event: Event }).event.requestContext;
        return { clientAddress: http.sourceIp, requestId };
      },
    }),
  ),
);

/** Answers API Gateway's HTTP API, with payload format 2.0. */
export async function handler(event: Event): Promise<Result> {
  const started = performance.now();
  const { http, requestId } = event.requestContext;
  const result: Result = await app().then(
    (answer) => answer(event as unknown as LambdaEvent) as Promise<Result>,
    (error) => notSetUp(error, requestId),
  );
  logAsJson("info", "request", {
    requestId,
    method: http.method,
    path: withoutKeys(event.rawPath),
    status: result.statusCode,
    ms: Math.round(performance.now() - started),
  });
  return result;
}

function notSetUp({ message }: Error, requestId: string): Result {
  logAsJson("error", "Rollbook cannot start", { requestId, cause: message });
  return {
    statusCode: 503,
    headers: { "content-type": "application/problem+json", "x-request-id": requestId },
    body: JSON.stringify(problemDetails({ code: "UNAVAILABLE", message }, 503)),
  };
}

/** A caller may put a key where an id belongs. No key is shorter than 24 characters. */
function withoutKeys(path: string): string {
  return path.replace(/[^/]{24,}/g, (part) => (isId(part) ? part : "…"));
}
