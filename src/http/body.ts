import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { limits } from "../limits.ts";
import { refuse } from "../rules/refusal.ts";
import type { Exchange } from "./environment.ts";
import { fail } from "./failures.ts";

export const limitBody: MiddlewareHandler = bodyLimit({
  maxSize: limits.bodyBytes,
  onError: (exchange) =>
    fail(
      exchange,
      {
        code: "LIMIT_EXCEEDED",
        message: `A request's body may hold ${limits.bodyBytes} bytes. Send less at a time.`,
      },
      413,
    ),
});

export async function jsonBody(exchange: Exchange): Promise<unknown> {
  const text = await exchange.req.text();
  try {
    return text === "" ? undefined : JSON.parse(text);
  } catch (error) {
    refuse("BAD_USER_INPUT", `The body is not JSON: ${(error as Error).message}.`);
  }
}
