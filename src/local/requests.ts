import type { IncomingMessage, RequestListener } from "node:http";
import readBody from "raw-body";
import type { App } from "../http/app.ts";
import type { HttpRequest } from "../http/messages.ts";
import { limits } from "../limits.ts";

/** The Host header is the caller's own text, and ends up in answers. */
export function originOf({ headers }: IncomingMessage): string {
  const scheme = headers["x-forwarded-proto"] === "https" ? "https" : "http";
  const origin = `${scheme}://${headers.host}`;
  return /^https?:\/\/[\w.:[\]-]+$/.test(origin) && URL.canParse(origin)
    ? origin
    : "http://localhost";
}

export function listenerFor(app: App): RequestListener {
  return async (incoming, outgoing) => {
    const { method = "GET", url = "/" } = incoming;
    const [, path = "", query = ""] = /^([^?]*)\??(.*)$/.exec(url) ?? [];
    // Reading fails on a body over the limit, or if the caller has gone and will hear nothing anyway.
    const body = await readBody(incoming, {
      length: incoming.headers["content-length"],
      limit: limits.bodyBytes,
    }).catch(() => null);
    if (body === null) incoming.resume();

    const response = await app({
      method,
      origin: originOf(incoming),
      path,
      query,
      headers: incoming.headers as HttpRequest["headers"],
      body,
      clientAddress: incoming.socket.remoteAddress ?? "",
    });
    if (response.body.length > 0)
      response.headers["content-length"] = `${Buffer.byteLength(response.body)}`;
    outgoing.writeHead(response.status, response.headers).end(response.body);
  };
}
