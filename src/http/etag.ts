import { hash } from "node:crypto";
import type { HttpRequest, HttpResponse } from "./messages.ts";

/** Tags an answer, and sends 304 in its place to a caller who already has it. */
export function revalidate(request: HttpRequest, response: HttpResponse): HttpResponse {
  const etag = `"${hash("sha1", response.body, "base64url")}"`;
  const {
    "content-type": _,
    "content-encoding": __,
    ...headers
  } = Object.assign(response.headers, { etag });
  const known = request.headers["if-none-match"];
  return known === "*" || known?.includes(etag) ? { status: 304, headers, body: "" } : response;
}
