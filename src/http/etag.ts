import type { MiddlewareHandler } from "hono";
import { etag, RETAINED_304_HEADERS } from "hono/etag";

/** Tags an answer, and sends 304 in its place to a caller who already has it. */
export const revalidate: MiddlewareHandler = etag({
  retainedHeaders: [
    ...RETAINED_304_HEADERS,
    // Without these, a page from another origin could not read the 304.
    "access-control-allow-origin",
    "access-control-expose-headers",
    // It names the WebSocket address, which can change while the page does not.
    "content-security-policy",
    "x-request-id",
  ],
});
