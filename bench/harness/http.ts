import { Client } from "undici";
import type { Bench } from "./bench.ts";

export interface Request {
  method: string;
  path: string;
  key: string;
  body?: string;
  contentType?: string;
}

/** Delivers a request and yields the answer's text, or throws unless it was a success. */
export type Send = (request: Request) => Promise<string>;

export function headersOf({ key, contentType }: Request): Record<string, string> {
  return { authorization: `Bearer ${key}`, "content-type": contentType ?? "application/json" };
}

/** Looks for errors without parsing, which would take processor time from the servers. */
export function successful({ method, path }: Request, status: number, text: string): string {
  if (status < 300 && !text.includes('"errors":[{')) return text;
  throw new Error(`${method} ${path} answered ${status}: ${text.slice(0, 500)}`);
}

/** One kept-alive connection, through undici's lowest-level call. */
export function connect(bench: Bench, address: string): Send {
  const client = new Client(address, { headersTimeout: 120_000, bodyTimeout: 120_000 });
  bench.defer(() => client.destroy());
  return async (request) => {
    const { method, path, body } = request;
    const chunks: Buffer[] = [];
    let status = 0;
    await new Promise<unknown>((resolve, reject) => {
      client.dispatch(
        { method, path, body, headers: headersOf(request) },
        {
          onRequestStart: () => {},
          onResponseStart: (_controller, statusCode) => {
            status = statusCode;
          },
          onResponseData: (_controller, chunk) => chunks.push(chunk),
          onResponseEnd: resolve,
          onResponseError: (_controller, error) => reject(error),
        },
      );
    });
    return successful(request, status, Buffer.concat(chunks).toString());
  };
}

export function graphql(key: string, query: string, variables: object): Request {
  return { method: "POST", path: "/graphql", key, body: JSON.stringify({ query, variables }) };
}

export function get(key: string, path: string): Request {
  return { method: "GET", path: `/v1${path}`, key };
}

export function post(key: string, path: string, body: object): Request {
  return { method: "POST", path: `/v1${path}`, key, body: JSON.stringify(body) };
}

export async function fetchJson<Answer>(send: Send, request: Request): Promise<Answer> {
  return JSON.parse(await send(request));
}
