import type { Context as HonoContext } from "hono";
import type { Context } from "../core/context.ts";

export interface Environment {
  Variables: { context: Context };
}

/** One request and its response, as Hono hands them round. */
export type Exchange = HonoContext<Environment>;
