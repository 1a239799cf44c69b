import { isUnavailable } from "../database/errors.ts";
import { Refusal, type RefusalCode } from "../rules/refusal.ts";
import type { Context } from "./context.ts";

export interface Problem {
  code: RefusalCode | "INTERNAL_SERVER_ERROR";
  message: string;
}

/** What a caller is told of an error. Anything but a refusal is logged, and masked. */
export function problemOf(error: unknown, { services, requestId }: Context): Problem {
  if (error instanceof Refusal) return { code: error.code, message: error.message };
  const cause = error instanceof Error ? error.stack : String(error);
  if (isUnavailable(error)) {
    services.log("error", "The database is unavailable", { requestId, cause });
    return {
      code: "UNAVAILABLE",
      message: "The database is not answering. Try again shortly, with the same idempotency key.",
    };
  }
  services.log("error", "A request failed", { requestId, cause });
  return {
    code: "INTERNAL_SERVER_ERROR",
    message: `Something went wrong on the server. Its log has the cause, under request ${requestId}.`,
  };
}
