import { expect } from "@jest/globals";
import { TestLeague } from "../support/rollbook.ts";

export async function download(league, file) {
  const response = await league.fetch("GET", `${league.path}/${file}`);
  const text = Buffer.from(await response.arrayBuffer()).toString();
  if (!response.ok) throw new Error(text);
  return { text, lines: text.split("\r\n").slice(1, -1), headers: response.headers };
}

const CSV = { "content-type": "text/csv" };

export function importResults(league, csv, query = "kind=BUNCO") {
  return league.post(`${league.path}/results.csv?${query}`, csv, CSV);
}

export function importRoster(league, csv, query = "") {
  return league.post(`${league.path}/roster.csv?${query}`, csv, CSV);
}

export async function exportPages(league) {
  const pages = [];
  let after = "";
  do {
    const { page, nextCursor } = await league.get(`${league.path}/export${after}`);
    pages.push(page);
    after = nextCursor && `?after=${nextCursor}`;
  } while (after);
  return pages;
}

export async function importPages(rollbook, pages) {
  for (const page of pages) await rollbook.operator.post("/v1/imports", { page });
  const { league, organizerKey } = await rollbook.operator.post(
    `/v1/imports/${pages[0].leagueId}/finish`,
  );
  return new TestLeague(rollbook.url, organizerKey, league.id);
}

/** A Farkle game of so many moves, whose long keys make 4,000 of them fill a page. */
export async function longGame(league, moves) {
  const game = await league.farkle({ firstPlayerId: league.idsOf()[0] });
  for (let made = 0; made < moves; made += 1000) {
    await league.post(`/v1/games/${game.id}/moves`, {
      moves: [...Array(1000).keys()].map((index) => ({
        enterTurnTotal: { points: 0, idempotencyKey: String(made + index).padEnd(200, "-") },
      })),
    });
  }
  return game;
}

export function refusal(code, message) {
  return { code, message: expect.stringContaining(message) };
}
