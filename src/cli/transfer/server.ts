import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { reasonOf } from "../../database/errors.ts";
import type { Deletion } from "../../leagues/deletion.ts";
import type { League } from "../../leagues/league.ts";
import { Refusal, type RefusalCode, type RefusalDetails } from "../../rules/refusal.ts";
import type { ExportedPage } from "../../transfer/export.ts";
import type { ImportProgress } from "../../transfer/import.ts";
import type { PartRequest, VerifiedPart } from "../../transfer/verify.ts";

/** Where leagues are kept: in a database, or behind a running server. */
export interface LeagueStore {
  leagueIds(): Promise<[string, ...string[]]>;
  exportPage(leagueId: string, after?: string): Promise<ExportedPage>;
  importPage(page: unknown): Promise<ImportProgress>;
  finishImport(leagueId: string): Promise<{ league: League; organizerKey: string }>;
  abandonImport(leagueId: string): Promise<Deletion>;
  verifyPart(request: PartRequest): Promise<VerifiedPart & { unlisted?: number }>;
}

export function serverAt(url: string, key: string): LeagueStore {
  // `fetch` would refuse a password in the address, and print it.
  if (!/^https?:\/\/[^@]+$/.test(url) || !URL.canParse(url)) {
    throw new Error("--url must be the server's address, such as http://127.0.0.1:4000.");
  }
  const call = <Answer>(method: string, path: string, body?: object): Promise<Answer> =>
    request(`${url.replace(/\/$/, "")}/v1${path}`, {
      method,
      headers: {
        authorization: `Bearer ${key}`,
        "content-type": "application/json",
        "idempotency-key": randomUUID(),
      },
      body: body && JSON.stringify(body),
    });
  const id = encodeURIComponent;
  return {
    async leagueIds() {
      const viewer = await call<{ league: League } | null>("GET", "/viewer");
      if (!viewer) throw new Error("Set ROLLBOOK_KEY to an organizer's key, not the operator's.");
      return [viewer.league.id];
    },
    exportPage: (leagueId, after) =>
      call("GET", `/leagues/${id(leagueId)}/export${after ? `?after=${after}` : ""}`),
    importPage: (page) => call("POST", "/imports", { page }),
    finishImport: (leagueId) => call("POST", `/imports/${id(leagueId)}/finish`),
    abandonImport: (leagueId) => call("DELETE", `/imports/${id(leagueId)}`),
    verifyPart: ({ leagueId, ...rest }) => call("POST", `/leagues/${id(leagueId)}/verify`, rest),
  };
}

const PAUSES_MS = [250, 1000, 4000];
const LONGEST_WAIT_MS = 60_000;
const PASSING_STATUSES = [429, 502, 503, 504];

/** Every request keeps its idempotency key when it is sent again, so a long run outlives a dropped connection. */
async function request<Answer>(url: string, init: RequestInit, attempt = 0): Promise<Answer> {
  let failure: string;
  try {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(LONGEST_WAIT_MS) });
    const answer = (await response.json()) as Answer & {
      code: RefusalCode;
      detail?: string;
      details?: RefusalDetails;
    };
    if (response.ok) return answer;
    failure = answer.detail ?? `Status ${response.status}.`;
    if (answer.code && !PASSING_STATUSES.includes(response.status)) {
      throw new Refusal(answer.code, failure, answer.details);
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { message, cause } = error as Error;
    failure = cause instanceof Error ? reasonOf(cause) : message;
  }
  const pause = PAUSES_MS[attempt];
  if (pause === undefined)
    throw new Error(`No Rollbook answers at ${new URL(url).origin}: ${failure}`);
  await setTimeout(pause);
  return request(url, init, attempt + 1);
}
