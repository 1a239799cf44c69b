import { existsSync, readdirSync, readFileSync } from "node:fs";
import { extname, join, sep } from "node:path";
import { getInstallation } from "../core/installation.ts";
import type { Endpoint, HttpResponse } from "./messages.ts";
import { refuseUnknownPath } from "./rest.ts";
import { policyFor } from "./security-policy.ts";

const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".gz": "application/gzip",
  ".svg": "image/svg+xml",
  ".webmanifest": "application/manifest+json",
};

/** Serves the built pages. It reads nothing until one is asked for, and then only what the folder lists. */
export function pagesEndpoint(publicDir: string): Endpoint {
  let files: Set<string> | undefined;
  return async (request, context) => {
    files ??= listFiles(publicDir);
    const file = extname(request.path) ? request.path : request.path.replace(/\/?$/, "/index.html");
    const contentType = CONTENT_TYPES[extname(file)];
    if (request.method !== "GET" || !contentType || !files.has(file)) refuseUnknownPath(request);

    const headers: HttpResponse["headers"] = {
      "content-type": contentType,
      "cache-control": "no-cache",
      vary: "Accept-Encoding",
    };
    if (file.endsWith(".html")) {
      const { webSocketUrl } = await getInstallation.call(context, {});
      headers["content-security-policy"] = policyFor(file, webSocketUrl);
    }
    const isZipped =
      files.has(`${file}.gz`) && request.headers["accept-encoding"]?.includes("gzip");
    if (isZipped) headers["content-encoding"] = "gzip";
    return {
      status: 200,
      headers,
      body: readFileSync(join(publicDir, isZipped ? `${file}.gz` : file)),
    };
  };
}

function listFiles(folder: string): Set<string> {
  const names = existsSync(folder)
    ? readdirSync(folder, { recursive: true, encoding: "utf8" })
    : [];
  return new Set(names.map((name) => `/${name.replaceAll(sep, "/")}`));
}
